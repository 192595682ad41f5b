package dev.postern.chain;

import java.util.Optional;

/** Checks one chain, link by link, in constant memory. */
public final class ChainVerifier {
    private final Optional<Link> known;
    private Optional<String> key;
    private Optional<Link> last = Optional.empty();
    private Optional<Damage> damage = Optional.empty();
    private long vouchedThrough;
    private long count;

    /** A first link that is not record 1, until a later record says that those before it expired. */
    private Optional<Link> unexplained = Optional.empty();

    private long expiredThrough;

    /** @param known a signed link kept from earlier, which fixes the key and how far the chain reached */
    public ChainVerifier(Optional<Link> known) {
        this.known = known;
        this.key = known.flatMap(Link::checkpoint).map(Link.Checkpoint::key);
    }

    public void accept(Link link) {
        count++;
        if (damage.isEmpty()) {
            damage = misplaced(link).or(() -> unvouched(link)).or(() -> expiry(link));
            last = Optional.of(link);
        } else if (damage.get().equals(Damage.removed(link.seq()))) {
            damage = Optional.of(Damage.reordered(link.seq()));
        }
    }

    /** What is wrong, if the links so far are the whole chain. */
    public Optional<Damage> damage() {
        long end = last.map(Link::seq).orElse(0L);
        long reached = known.map(Link::seq).orElse(1L);
        if (damage.isPresent()) {
            return damage;
        } else if (unexplained.isPresent()) {
            return Optional.of(Damage.removed(expiredThrough + 1));
        } else if (end < reached) {
            return Optional.of(Damage.cut(end + 1, reached));
        }
        return vouchedThrough < end ? Optional.of(Damage.rewritten(vouchedThrough + 1, end)) : Optional.empty();
    }

    public long count() {
        return count;
    }

    /** The last link, which in an undamaged chain is signed. */
    public Optional<Link> last() {
        return last;
    }

    private Optional<Damage> misplaced(Link link) {
        if (last.isEmpty() && link.seq() > 1) {
            unexplained = Optional.of(link);
            vouchedThrough = link.seq() - 1;
            return Optional.empty();
        }
        long expected = last.map(Link::seq).orElse(0L) + 1;
        if (link.seq() > expected) {
            return Optional.of(Damage.removed(expected));
        } else if (link.seq() < expected) {
            return Optional.of(Damage.reordered(link.seq()));
        }
        return link.follows(last.map(Link::hash).orElse(Link.ORIGIN))
                ? Optional.empty()
                : Optional.of(Damage.changed(link.seq()));
    }

    private Optional<Damage> unvouched(Link link) {
        if (link.record().path("op").asText().equals(Link.BREACH)) {
            return Optional.of(Damage.rewritten(Math.min(vouchedThrough + 1, link.seq() - 1), link.seq() - 1));
        }
        if (link.checkpoint().isPresent()) {
            key = key.or(() -> link.checkpoint().map(Link.Checkpoint::key));
            if (!ChainKey.isSigned(link, key.orElseThrow())) {
                return Optional.of(Damage.rewritten(vouchedThrough + 1, link.seq()));
            }
            vouchedThrough = link.seq();
        }
        return known.filter(kept -> kept.seq() == link.seq() && !kept.hash().equals(link.hash()))
                .map(kept -> Damage.regrown(kept.seq()));
    }

    private Optional<Damage> expiry(Link link) {
        if (!link.record().path("op").asText().equals(Link.EXPIRY)) {
            return Optional.empty();
        }
        expiredThrough = link.record().path("through").asLong();
        Optional<Link> first = unexplained.filter(kept -> kept.seq() == expiredThrough + 1);
        if (first.isPresent()) {
            unexplained = Optional.empty();
        }
        return first.filter(kept -> !kept.follows(link.record().path("hash").asText()))
                .map(kept -> Damage.changed(kept.seq()));
    }
}

package dev.postern.chain;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainVerifierTest {
    private static final ChainKey KEY = new ChainKey(Secret.randomToken());

    /** Nine records, signed at every third. */
    private final List<Link> links = extend(new ArrayList<>(), KEY, "a", 9);

    private final Optional<Link> checkpoint = Optional.of(links.get(8));

    @Test
    void wholeChain_isIntact_alsoOnceItHasGrown() {
        assertThat(verdict(checkpoint)).isEqualTo("intact");
        extend(links, KEY, "a", 3);
        assertThat(verdict(checkpoint)).isEqualTo("intact");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void eachRecord_changedRemovedOrMoved_isTheOneNamed(int seq) {
        Link original = links.get(seq - 1);
        links.set(seq - 1, new Link("controller", seq, record("b"), original.hash(), original.checkpoint()));
        assertThat(verdict(Optional.empty())).isEqualTo("CHANGED " + seq);

        links.remove(seq - 1);
        assertThat(verdict(Optional.empty())).isEqualTo("REMOVED " + seq);

        links.add(seq, original);
        assertThat(verdict(Optional.empty())).isEqualTo("REORDERED " + seq);
    }

    @Test
    void chainHashedAnew_isFoundAtTheNextSignature() {
        links.subList(4, 9).clear();
        extend(links, new ChainKey(Secret.randomToken()), "b", 5);

        assertThat(verdict(Optional.empty())).isEqualTo("REWRITTEN 4");
    }

    @Test
    void tailCutAtASignature_needsTheCheckpoint() {
        links.subList(6, 9).clear();
        assertThat(verdict(Optional.empty())).isEqualTo("intact");
        assertThat(verdict(checkpoint)).isEqualTo("CUT 7");

        extend(links, KEY, "b", 6);
        assertThat(verdict(checkpoint)).isEqualTo("CUT 9");
    }

    @Test
    void tailCutElsewhere_orNoChainAtAll_needsNoCheckpoint() {
        links.remove(8);
        assertThat(verdict(Optional.empty())).isEqualTo("REWRITTEN 7");

        links.clear();
        assertThat(verdict(Optional.empty())).isEqualTo("CUT 1");
    }

    @Test
    void chainUnderAnotherKey_needsTheCheckpoint() {
        links.clear();
        extend(links, new ChainKey(Secret.randomToken()), "a", 9);

        assertThat(verdict(Optional.empty())).isEqualTo("intact");
        assertThat(verdict(checkpoint)).isEqualTo("REWRITTEN 1");
    }

    @Test
    void oldestRecords_mayBeGoneOnlyAsFarAsTheChainSaysTheyExpired() {
        ObjectNode notice =
                record(Link.EXPIRY).put("through", 3).put("hash", links.get(2).hash());
        links.add(KEY.sign(Link.following(links.get(8).hash(), "controller", 10, notice), Instant.EPOCH));
        links.subList(0, 3).clear();
        assertThat(verdict(checkpoint)).isEqualTo("intact");

        links.set(0, new Link("controller", 4, record("b"), links.get(0).hash(), Optional.empty()));
        assertThat(verdict(checkpoint)).isEqualTo("CHANGED 4");

        links.remove(0);
        assertThat(verdict(checkpoint)).isEqualTo("REMOVED 4");
    }

    private String verdict(Optional<Link> known) {
        ChainVerifier verifier = new ChainVerifier(known);
        links.forEach(link -> verifier.accept(Link.fromJson(link.toJson())));
        return verifier.damage()
                .map(damage -> damage.kind() + " " + damage.seq())
                .orElse("intact");
    }

    private static List<Link> extend(List<Link> links, ChainKey key, String operation, int count) {
        for (int added = 0; added < count; added++) {
            Link link = Link.following(
                    links.isEmpty() ? Link.ORIGIN : links.get(links.size() - 1).hash(),
                    "controller",
                    links.size() + 1,
                    record(operation));
            links.add(link.seq() % 3 == 0 ? key.sign(link, Instant.EPOCH) : link);
        }
        return links;
    }

    private static ObjectNode record(String operation) {
        return StrictJson.object().put("op", operation);
    }
}

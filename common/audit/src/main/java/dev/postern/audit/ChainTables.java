package dev.postern.audit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.chain.ChainKey;
import dev.postern.chain.Link;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** The chain's tables. */
@Singleton
final class ChainTables {
    private static final String LINKS = "select seq, record, hash, signed_at, signature from audit_records ";

    private final Database database;
    private final Keys keys;
    private final String chain;
    private Optional<ChainKey> key = Optional.empty();

    ChainTables(Database database, Keys keys, @ConfigProperty(name = "postern.chain") String chain) {
        this.database = database;
        this.keys = keys;
        this.chain = chain;
    }

    String chain() {
        return chain;
    }

    synchronized ChainKey key() {
        if (key.isEmpty()) {
            ChainKeyRow row = database.awaitTransaction(session -> Database.serialize(session, "audit")
                    .chain(() -> session.get(ChainKeyRow.class, chain))
                    .onItem()
                    .ifNull()
                    .switchTo(() -> newKey(session)));
            key = Optional.of(new ChainKey(new Secret(new String(row.open(keys), US_ASCII))));
        }
        return key.orElseThrow();
    }

    Optional<Link> head() {
        return links("order by seq desc", Map.of(), 1).stream().findFirst();
    }

    List<Link> after(long seq, int limit) {
        return links("where seq > :seq order by seq", Map.of("seq", seq), limit);
    }

    /** The latest link that says it was signed before a time, among the oldest {@code within}. */
    Optional<Link> signedBefore(Instant cutoff, long within) {
        return links(
                        "where seq < (select min(seq) from audit_records) + :within and signed_at < :cutoff order by seq desc",
                        Map.of("within", within, "cutoff", cutoff.getEpochSecond()),
                        1)
                .stream()
                .findFirst();
    }

    /** What triggers recorded, each in the transaction of its change. */
    List<Pending> queued(int limit) {
        return database
                .awaitStatement(session -> session.<Object[]>createNativeQuery(
                                "select id, cast(extract(epoch from at) * 1000000 as bigint), record from audit_queue order by id")
                        .setMaxResults(limit)
                        .getResultList())
                .stream()
                .map(row -> new Pending(
                        Instant.EPOCH.plus((Long) row[1], ChronoUnit.MICROS), (String) row[2], Optional.of((Long)
                                row[0])))
                .toList();
    }

    /**
     * Appends links, and in the same transaction removes the rows that they came from and the links up to {@code expired}.
     * Returns false, and changes nothing, if another replica has appended first.
     */
    boolean append(List<Link> links, List<Long> taken, long expired) {
        ArrayNode rows = StrictJson.array();
        links.forEach(link ->
                rows.add(link.toJson().put("record", new String(StrictJson.write(link.record()), US_ASCII))));
        String json = rows.toString();
        return 0
                < database.awaitTransaction(session -> Database.serialize(session, "audit")
                        .chain(() -> session.createNativeQuery("""
                with turn as (select coalesce(max(seq), 0) + 1 = :first as ours from audit_records),
                taken as (delete from audit_queue
                    where (select ours from turn) and id = any (cast(string_to_array(:taken, ',') as bigint[]))),
                expired as (delete from audit_records where (select ours from turn) and seq <= :expired)
                insert into audit_records
                select seq, record, hash, signed_at, signature
                from json_populate_recordset(cast(null as audit_records), cast(cast(:rows as text) as json))
                where (select ours from turn)""")
                                .setParameter("first", links.get(0).seq())
                                .setParameter(
                                        "taken",
                                        taken.stream().map(String::valueOf).collect(joining(",")))
                                .setParameter("expired", expired)
                                .setParameter("rows", json)
                                .executeUpdate()));
    }

    private Uni<ChainKeyRow> newKey(StatelessSession session) {
        ChainKeyRow row = new ChainKeyRow();
        row.chain = chain;
        row.seed = Sealed.of(keys, Secret.randomToken().reveal().getBytes(US_ASCII), row.identity());
        return session.insert(row).replaceWith(row);
    }

    private List<Link> links(String clauses, Map<String, Long> values, int limit) {
        String publicKey = key().publicKey();
        return database
                .awaitStatement(session -> {
                    var query = session.<Object[]>createNativeQuery(LINKS + clauses);
                    values.forEach(query::setParameter);
                    return query.setMaxResults(limit).getResultList();
                })
                .stream()
                .map(row -> new Link(
                        chain,
                        (Long) row[0],
                        record((String) row[1]),
                        (String) row[2],
                        Optional.ofNullable((String) row[4])
                                .map(signature -> new Link.Checkpoint(publicKey, (Long) row[3], signature))))
                .toList();
    }

    /** Text that is no longer JSON stays text, so that it is shown as a changed record and stops nothing. */
    static JsonNode record(String text) {
        try {
            JsonNode record = StrictJson.parse(text);
            CanonicalJson.write(record);
            return record;
        } catch (MalformedJsonException e) {
            return TextNode.valueOf(text);
        }
    }
}

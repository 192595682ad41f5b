package dev.postern.database.keys;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.crypto.UnauthenticEnvelopeException;
import dev.postern.database.Database;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import jakarta.persistence.metamodel.EntityType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.hibernate.reactive.mutiny.Mutiny;

/**
 * Moves every sealed record of a Service to its active key. The kinds of record are found in the entity model, so a new
 * kind cannot be missed. It keeps no state: what is left to do is whatever still names another key.
 */
@Singleton
public final class Resealer {
    /** Few, since a row can hold a whole file. */
    private static final int ROWS_AT_ONCE = 8;

    private static final Duration TIME_SLICE = Duration.ofSeconds(3);

    private record Kind(String entity, String id, String attribute) {
        String keyId() {
            return "e." + attribute + ".keyId";
        }
    }

    private final Database database;
    private final Instance<Keys> keys;
    private final List<Kind> kinds;

    Resealer(Database database, Instance<Keys> keys, Mutiny.SessionFactory sessions) {
        this.database = database;
        this.keys = keys;
        this.kinds = sessions.getMetamodel().getEntities().stream()
                .flatMap(entity -> entity.getAttributes().stream()
                        .filter(attribute -> attribute.getJavaType() == Sealed.class)
                        .map(attribute -> kindOf(entity, attribute.getName())))
                .toList();
    }

    /** Stops the Service if its key file did not seal the store, by opening one record of each kind for each key. */
    void onStart(@Observes StartupEvent event) {
        for (Kind kind : kinds) {
            Keys loaded = keys.get();
            for (String keyId : counts(kind).keySet()) {
                try {
                    rows(kind, keyId, 1).forEach(row -> row.open(loaded));
                } catch (UnauthenticEnvelopeException e) {
                    throw new ConfigurationException("postern.keys.file does not open what key " + keyId + " sealed: "
                            + e.getMessage() + ". Restore the key file that belongs to this database.");
                }
            }
        }
    }

    /** Works for a few seconds, then returns the {@code active} key and how many {@code records} each key seals. */
    public ObjectNode reseal() {
        long end = System.nanoTime() + TIME_SLICE.toNanos();
        String active = keys.get().ring().activeId();
        Map<String, Long> records = new TreeMap<>();
        for (Kind kind : kinds) {
            for (String keyId : counts(kind).keySet()) {
                for (boolean more = !keyId.equals(active); more; ) {
                    List<SealedRow> stale = rows(kind, keyId, ROWS_AT_ONCE);
                    stale.forEach(row -> reseal(kind, row));
                    more = !stale.isEmpty() && end - System.nanoTime() > 0;
                }
            }
            counts(kind).forEach((keyId, count) -> records.merge(keyId, count, Long::sum));
        }
        ObjectNode report = StrictJson.object().put("active", active);
        records.forEach(report.putObject("records")::put);
        return report;
    }

    /** Changes only the envelope, and only if it is still the one that was opened, so it loses to any other write. */
    private void reseal(Kind kind, SealedRow row) {
        Sealed fresh;
        try {
            fresh = Sealed.of(keys.get(), row.open(keys.get()), row.identity());
        } catch (UnauthenticEnvelopeException e) {
            throw new ProblemException(
                    503,
                    "record-unauthentic",
                    kind.entity() + " " + row.primaryKey() + " cannot be opened: " + e.getMessage()
                            + ". Remove or replace it, then rotate again.");
        }
        String update = "update " + kind.entity() + " e set e.#.keyId = :keyId, e.#.nonce = :nonce,"
                + " e.#.ciphertext = :ciphertext where e." + kind.id() + " = :id and e.#.nonce = :opened";
        database.awaitStatement(session -> session.createMutationQuery(update.replace("#", kind.attribute()))
                .setParameter("keyId", fresh.keyId())
                .setParameter("nonce", fresh.nonce())
                .setParameter("ciphertext", fresh.ciphertext())
                .setParameter("id", row.primaryKey())
                .setParameter("opened", Objects.requireNonNull(row.envelope()).nonce())
                .executeUpdate());
    }

    private List<SealedRow> rows(Kind kind, String keyId, int limit) {
        String query = "select e from " + kind.entity() + " e where " + kind.keyId() + " = :keyId";
        return database
                .awaitStatement(session -> session.createSelectionQuery(query, SealedRow.class)
                        .setParameter("keyId", keyId)
                        .setMaxResults(limit)
                        .getResultList())
                .stream()
                .map(row -> row.attribute(kind.attribute()))
                .toList();
    }

    private Map<String, Long> counts(Kind kind) {
        String query = "select " + kind.keyId() + ", count(*) from " + kind.entity() + " e where " + kind.keyId()
                + " is not null group by " + kind.keyId();
        Map<String, Long> counts = new TreeMap<>();
        database.awaitStatement(session ->
                        session.createSelectionQuery(query, Object[].class).getResultList())
                .forEach(row -> counts.put((String) row[0], (Long) row[1]));
        return counts;
    }

    private static Kind kindOf(EntityType<?> entity, String attribute) {
        if (!SealedRow.class.isAssignableFrom(entity.getJavaType())) {
            throw new IllegalStateException(entity.getName() + " has a sealed attribute, so it must be a SealedRow");
        }
        String id = entity.getSingularAttributes().stream()
                .filter(each -> each.isId())
                .findFirst()
                .orElseThrow()
                .getName();
        return new Kind(entity.getName(), id, attribute);
    }
}

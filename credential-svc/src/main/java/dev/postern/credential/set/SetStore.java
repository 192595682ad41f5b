package dev.postern.credential.set;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.principal.Principals;
import dev.postern.crypto.UnauthenticEnvelopeException;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.discovery.HealthCondition;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import dev.postern.spec.value.TeamId;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** Reads, seals and opens credential sets. One that fails authentication makes the Service unhealthy until it is gone. */
@Singleton
@Priority(1)
public final class SetStore implements HealthCondition {
    private final Database database;
    private final Keys keys;
    private final String service;
    private volatile boolean suspect;

    SetStore(Database database, Keys keys, ServiceManifest manifest) {
        this.database = database;
        this.keys = keys;
        this.service = manifest.id();
    }

    void onStart(@Observes StartupEvent event) {
        for (SetRow row : database.awaitStatement(SetStore::everyActive)) {
            if (!opens(row)) {
                throw new ConfigurationException("Credential set " + row.key.id() + " of Capsule " + row.key.capsule()
                        + " fails authentication: it was altered, or sealed under another key or Service id."
                        + " Restore the key file and the manifest that belong to this database.");
            }
        }
    }

    /**
     * The values of the override in force, for this Service's own provider calls; empty only if the Capsule has none.
     * An override that cannot be opened is a failure, never a reason to use the managed credential.
     */
    public Optional<JsonNode> override(TeamId capsule, Optional<String> id) {
        List<SetRow> candidates = active(capsule).stream()
                .filter(row -> id.orElse(row.key.id()).equals(row.key.id()))
                .toList();
        if (id.isPresent() && candidates.isEmpty()) {
            throw Principals.notFound();
        }
        if (candidates.size() > 1) {
            throw new ProblemException(409, "credential-ambiguous", "several sets are active; give credential_id");
        }
        return candidates.stream().findFirst().map(this::open);
    }

    List<SetRow> active(TeamId capsule) {
        return active(capsule, "hosts is null order by key.id");
    }

    List<SetRow> connections(TeamId capsule) {
        return active(capsule, "hosts is not null order by label");
    }

    private List<SetRow> active(TeamId capsule, String kind) {
        return database.awaitStatement(session -> session.createSelectionQuery(
                        "from SetRow where key.capsule = :capsule and secret.keyId is not null and " + kind,
                        SetRow.class)
                .setParameter("capsule", capsule.value())
                .getResultList());
    }

    Optional<SetRow> find(SetRow.Key key) {
        return Optional.ofNullable(database.awaitStatement(session -> session.get(SetRow.class, key)));
    }

    /** Puts values in a row under its next generation. */
    void seal(SetRow row, JsonNode values) {
        row.service = service;
        row.schemaVersion = CredentialForm.SCHEMA_VERSION;
        row.generation++;
        row.token = null;
        row.leaseEnds = null;
        row.updatedAt = Instant.now();
        row.secret = Sealed.of(keys, CanonicalJson.write(values), row.identity());
    }

    JsonNode open(SetRow row) {
        try {
            if (row.service.equals(service)) {
                return StrictJson.parse(row.open(keys));
            }
        } catch (UnauthenticEnvelopeException e) {
            // Answered below, like a row of another Service.
        }
        suspect = true;
        throw new ProblemException(503, "credential-unauthentic", verdict());
    }

    @Override
    public Uni<?> check() {
        if (!suspect) {
            return database.check();
        }
        return database.statement(SetStore::everyActive).invoke(rows -> {
            rows.forEach(this::open);
            suspect = false;
        });
    }

    @Override
    public String verdict() {
        return "credential storage is unavailable";
    }

    private boolean opens(SetRow row) {
        try {
            open(row);
            return true;
        } catch (ProblemException e) {
            return false;
        }
    }

    private static Uni<List<SetRow>> everyActive(StatelessSession session) {
        return session.createSelectionQuery("from SetRow where secret.keyId is not null", SetRow.class)
                .getResultList();
    }
}

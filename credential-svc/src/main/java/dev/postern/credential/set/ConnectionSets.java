package dev.postern.credential.set;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.mint.Minters;
import dev.postern.credential.principal.Principals;
import dev.postern.database.Database;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Connections, which are credential sets that name the hosts they may go to. */
@Singleton
final class ConnectionSets {
    private static final int MAX_HOSTS = 16;
    private static final Duration USE_PRECISION = Duration.ofMinutes(1);

    private final Database database;
    private final Principals principals;
    private final Lifecycle lifecycle;
    private final SetStore store;
    private final Minters minters;
    private final MintedTokens tokens;
    private final ConnectionCheck check;

    ConnectionSets(
            Database database,
            Principals principals,
            Lifecycle lifecycle,
            SetStore store,
            Minters minters,
            MintedTokens tokens,
            ConnectionCheck check) {
        this.database = database;
        this.principals = principals;
        this.lifecycle = lifecycle;
        this.store = store;
        this.minters = minters;
        this.tokens = tokens;
        this.check = check;
    }

    List<SetRow> all(TeamId team) {
        return store.connections(team);
    }

    SetRow create(TeamId team, String name, ConnectionKind kind, List<String> hosts, JsonNode values) {
        Grammar.ID.fault(name).ifPresent(fault -> {
            throw new InvalidValueException("the name " + fault);
        });
        if (hosts.isEmpty() || hosts.size() > MAX_HOSTS || !hosts.stream().allMatch(Grammar::isAuthority)) {
            throw new InvalidValueException("give 1 to " + MAX_HOSTS
                    + " hosts, such as api.example.com or git.corp.internal:3000, with no path or wildcard");
        }
        return lifecycle.create(
                principals.of(team),
                submission(name, new OpenedConnection(team, kind, hosts, kind.checked(values))),
                Secret.randomToken().reveal());
    }

    SetRow rotate(TeamId team, String id, JsonNode values, long expected) {
        SetRow row = require(team, id);
        OpenedConnection old = OpenedConnection.of(row, store);
        return lifecycle.rotate(
                principals.of(team),
                id,
                submission(
                        row.label,
                        new OpenedConnection(
                                team, old.kind(), old.hosts(), old.kind().checked(values))),
                expected);
    }

    SetRow remove(TeamId team, String id, long expected) {
        return lifecycle.remove(principals.of(team), require(team, id).key.id(), expected);
    }

    /** For egress-svc: the {@code kind} and {@code values} that authenticate a request to this host, or a {@code fault}. */
    JsonNode open(TeamId team, String id, String host) {
        Optional<SetRow> found = find(team, id);
        if (found.isEmpty()) {
            return fault("It has been removed, so the Captain must bind another.");
        }
        SetRow row = found.get();
        OpenedConnection connection = OpenedConnection.of(row, store);
        if (!connection.hosts().contains(host)) {
            return fault("It does not name this host.");
        }
        Instant now = Instant.now();
        if (row.usedAt == null || row.usedAt.plus(USE_PRECISION).isBefore(now)) {
            database.awaitStatement(
                    session -> session.createMutationQuery("update SetRow set usedAt = :now where key = :key")
                            .setParameter("now", now)
                            .setParameter("key", row.key)
                            .executeUpdate());
        }
        try {
            return opened(
                    connection, minters.mints(connection.kind()) ? Optional.of(tokens.current(row)) : Optional.empty());
        } catch (ProblemException e) {
            if (e.status() == 503) {
                throw e;
            }
            return fault(e.detail());
        }
    }

    /** A kind that mints is tried by minting. With a {@code path}, any kind is also tried on it, at its first host. */
    ConnectionCheck.Outcome verify(SetRow row, Optional<String> path, StoredInput.Slot slot, Optional<String> scheme) {
        OpenedConnection connection = OpenedConnection.of(row, store);
        Optional<Secret> minted;
        try {
            minted = minters.mints(connection.kind()) ? Optional.of(tokens.renew(row)) : Optional.empty();
        } catch (ProblemException e) {
            if (e.status() != 422) {
                throw e;
            }
            return new ConnectionCheck.Outcome("invalid", e.detail());
        }
        return path.map(given -> check.probe(
                        connection.team(),
                        StoredInput.placed("value", connection.hosts().get(0), slot, scheme, false),
                        opened(connection, minted),
                        given))
                .orElseGet(
                        () -> minted.isPresent()
                                ? new ConnectionCheck.Outcome("valid", "The provider issued a token.")
                                : new ConnectionCheck.Outcome(
                                        "unchecked",
                                        "The provider was not asked. Give a path that needs the credential, such as /api/v1/user."));
    }

    SetRow require(TeamId team, String id) {
        return find(team, id).orElseThrow(Principals::notFound);
    }

    private Optional<SetRow> find(TeamId team, String id) {
        return store.find(new SetRow.Key(team.value(), id)).filter(row -> row.isActive() && row.hosts != null);
    }

    private Lifecycle.Submission submission(String name, OpenedConnection connection) {
        return new Lifecycle.Submission(
                connection.kind().wireName(),
                name,
                connection.toJson(),
                Optional.of(String.join(" ", connection.hosts())),
                () -> {
                    if (minters.mints(connection.kind())) {
                        connection.mint(minters);
                    }
                });
    }

    private static JsonNode opened(OpenedConnection connection, Optional<Secret> minted) {
        return StrictJson.object()
                .put("kind", connection.kind().wireName())
                .set(
                        "values",
                        minted.<JsonNode>map(token -> StrictJson.object().put("value", token.reveal()))
                                .orElse(connection.values()));
    }

    private static JsonNode fault(String why) {
        return StrictJson.object().put("fault", why);
    }
}

package dev.postern.controller.secret;

import static java.util.stream.Collectors.groupingBy;

import dev.postern.controller.AdminAddress;
import dev.postern.database.Database;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Suspends a credential that keeps turning up in its Assistant's own output. An Action never holds the value, so it can
 * only have guessed, and each verdict on a guess would tell it more. A Captain ends a suspension.
 */
@Singleton
public final class Suspensions {
    private static final int MAX_HITS = 3;

    private final Database database;
    private final Audit audit;
    private final AdminAddress admin;

    Suspensions(Database database, Audit audit, AdminAddress admin) {
        this.database = database;
        this.audit = audit;
        this.admin = admin;
    }

    /** Counts one hit against each credential, by its {@link dev.postern.spec.manifest.Credential#key}. */
    public void count(TeamId team, String assistant, List<String> credentials, Function<String, AuditEvent> suspended) {
        for (String credential : credentials) {
            int hits = database.awaitStatement(session -> session.createNativeQuery("""
                            insert into credential_hits values (:team, :assistant, :credential, 1)
                            on conflict (team, assistant, credential) do update set hits = credential_hits.hits + 1
                            returning hits""", Integer.class)
                    .setParameter("team", team.value())
                    .setParameter("assistant", assistant)
                    .setParameter("credential", credential)
                    .getSingleResult());
            if (hits == MAX_HITS) {
                audit.recordOutcome(suspended.apply(credential));
            }
        }
    }

    /** The keys of the suspended credentials, by Assistant. */
    public CompletableFuture<Map<String, List<String>>> of(TeamId team) {
        return database.query(
                        "select assistant, credential from credential_hits where team = $1 and hits >= $2 order by 1, 2",
                        team.value(),
                        MAX_HITS)
                .thenApply(rows -> rows.stream()
                        .collect(groupingBy(
                                row -> row.getString(0),
                                TreeMap::new,
                                Collectors.mapping(row -> row.getString(1), Collectors.toList()))));
    }

    public List<String> of(TeamId team, String assistant) {
        return Database.await(of(team)).getOrDefault(assistant, List.of());
    }

    public static List<String> among(Map<String, Integer> hits) {
        return hits.entrySet().stream()
                .filter(each -> each.getValue() >= MAX_HITS)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The refusal of an Action that uses one of the {@code suspended} credentials. */
    public Optional<ProblemException> refusal(
            TeamId team, String assistant, ActionContract action, List<String> suspended) {
        return action.credentialKeys().stream()
                .filter(suspended::contains)
                .findFirst()
                .map(key -> new ProblemException(
                        409,
                        "credential-suspended",
                        "The credential " + key + " is suspended, because this Assistant's output held its value "
                                + MAX_HITS + " times. The Captain can replace it or resume it at "
                                + admin.of(team, "/assistants/" + assistant) + "."));
    }

    /** Forgets the hits of one credential, or without one, of all the Assistant's. */
    public void clear(TeamId team, String assistant, Optional<String> credential) {
        database.awaitStatement(session -> session.createNativeQuery(
                        "delete from credential_hits where team = :team and assistant = :assistant and credential like :credential")
                .setParameter("team", team.value())
                .setParameter("assistant", assistant)
                .setParameter("credential", credential.orElse("%"))
                .executeUpdate());
    }
}

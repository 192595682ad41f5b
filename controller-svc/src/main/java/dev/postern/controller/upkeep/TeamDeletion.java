package dev.postern.controller.upkeep;

import dev.postern.controller.driver.ServicePrincipals;
import dev.postern.controller.events.BrokerTenancy;
import dev.postern.controller.team.TeamWrites;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.sandbox.Sandbox;
import dev.postern.service.Polling;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes a Team from every Service. The Team's own row goes last, so a deletion that fails is still visible, keeps the
 * id from being used again, and is finished by repeating it.
 */
@Singleton
final class TeamDeletion {
    private static final Duration ATTEMPT_PATIENCE = Duration.ofSeconds(20);

    private final Database database;
    private final Teams teams;
    private final ServicePrincipals principals;
    private final BrokerTenancy tenancy;
    private final Sandbox sandbox;
    private final List<Peer> stores;

    TeamDeletion(
            Database database,
            Teams teams,
            ServicePrincipals principals,
            BrokerTenancy tenancy,
            Sandbox sandbox,
            Peers peers) {
        this.database = database;
        this.teams = teams;
        this.principals = principals;
        this.tenancy = tenancy;
        this.sandbox = sandbox;
        this.stores = List.of(peers.named("credential"), peers.named("contract"));
    }

    void delete(TeamId team) {
        run(
                team,
                Stream.of(
                        "update teams set deleting = true where id = :team",
                        deleting("tokens"),
                        deleting("tickets"),
                        deleting("passkeys"),
                        deleting("installs")));
        if (!Polling.until(ATTEMPT_PATIENCE, () -> !isExecuting(team))) {
            throw new ProblemException(
                    409, "team-busy", "The Team still has running operations. Try again when they have ended.");
        }
        stores.forEach(store -> TeamWrites.purge(store, team));
        principals.removeAll(team);
        tenancy.remove(team);
        // Every table refers to the Team's row, so anything left over makes this transaction fail.
        run(
                team,
                Stream.of(
                        deleting("operations"),
                        deleting("outbox"),
                        deleting("files"),
                        deleting("factors"),
                        "delete from teams where id = :team and deleting"));
        sandbox.retainOnly(teams.all());
    }

    private boolean isExecuting(TeamId team) {
        return database.awaitStatement(session -> session.createNativeQuery(
                        "select exists (select 1 from operations where team = :team and status = 'EXECUTING')",
                        Boolean.class)
                .setParameter("team", team.value())
                .getSingleResult());
    }

    private void run(TeamId team, Stream<String> statements) {
        database.awaitTransaction(session -> {
            Uni<Integer> done = Uni.createFrom().item(0);
            for (String sql : statements.toList()) {
                done = done.chain(() -> session.createNativeQuery(sql)
                        .setParameter("team", team.value())
                        .executeUpdate());
            }
            return done;
        });
    }

    private static String deleting(String table) {
        return "delete from " + table + " where team = :team";
    }
}

package dev.postern.controller.journal;

import dev.postern.database.Database;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Counts of operations, read without loading them. */
@Singleton
public final class OperationCounts {
    private final Database database;

    /** So many operations that began in the interval numbered {@code step} now have this status. */
    public record Tally(int step, Status status, long count) {}

    OperationCounts(Database database) {
        this.database = database;
    }

    public List<Tally> since(TeamId team, Optional<String> assistant, Instant start, Duration step) {
        return database
                .awaitStatement(session -> session.<Object[]>createNativeQuery("""
                        select cast(floor((extract(epoch from created_at) - cast(:start as bigint)) / cast(:step as bigint)) as integer),
                            status, count(*)
                        from operations
                        where team = :team and created_at >= to_timestamp(cast(:start as bigint)) and assistant like :assistant
                        group by 1, 2""")
                        .setParameter("start", start.getEpochSecond())
                        .setParameter("step", step.toSeconds())
                        .setParameter("team", team.value())
                        .setParameter("assistant", assistant.orElse("%"))
                        .getResultList())
                .stream()
                .map(row -> new Tally((Integer) row[0], Status.valueOf((String) row[1]), (Long) row[2]))
                .toList();
    }

    public long uncertain(TeamId team) {
        return database.awaitStatement(session -> session.createSelectionQuery(
                        "select count(*) from OperationRow where team = :team and status = UNCERTAIN", Long.class)
                .setParameter("team", team.value())
                .getSingleResult());
    }

    /** The ids of the requests that are open. */
    public List<String> openRequests(TeamId team) {
        return database
                .awaitStatement(session -> session.createSelectionQuery(
                                "select requestId from OperationRow where team = :team and status = WAITING and dueAt > :now",
                                UUID.class)
                        .setParameter("team", team.value())
                        .setParameter("now", Instant.now())
                        .getResultList())
                .stream()
                .map(UUID::toString)
                .toList();
    }
}

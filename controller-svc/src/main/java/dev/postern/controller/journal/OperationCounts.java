package dev.postern.controller.journal;

import dev.postern.database.Database;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Counts of operations, read without loading them. */
@Singleton
public final class OperationCounts {
    private final Database database;

    /** So many operations that began in the interval numbered {@code step} now stand like this. */
    public record Tally(int step, Disposition disposition, long count) {}

    OperationCounts(Database database) {
        this.database = database;
    }

    public List<Tally> since(TeamId team, Optional<String> assistant, Instant start, Duration step) {
        return database
                .awaitStatement(session -> session.<Object[]>createNativeQuery("""
                        select cast(floor((extract(epoch from created_at) - cast(:start as bigint)) / cast(:step as bigint)) as integer),
                            %s, count(*)
                        from operations
                        where team = :team and created_at >= to_timestamp(cast(:start as bigint)) and assistant like :assistant
                        group by 1, 2""".formatted(Disposition.sql("status")))
                        .setParameter("start", start.getEpochSecond())
                        .setParameter("step", step.toSeconds())
                        .setParameter("team", team.value())
                        .setParameter("assistant", assistant.orElse("%"))
                        .getResultList())
                .stream()
                .map(row -> new Tally((Integer) row[0], Disposition.valueOf((String) row[1]), (Long) row[2]))
                .toList();
    }

    public long uncertain(TeamId team) {
        return database.awaitStatement(session -> session.createSelectionQuery(
                        "select count(*) from OperationRow where team = :team and status = UNCERTAIN", Long.class)
                .setParameter("team", team.value())
                .getSingleResult());
    }

    /** The ids of the open requests, oldest first, each with whether its Assistant has been replaced or uninstalled. */
    public Map<String, Boolean> openRequests(TeamId team) {
        Map<String, Boolean> open = new LinkedHashMap<>();
        database.awaitStatement(session -> session.<Object[]>createNativeQuery("""
                        select cast(request_id as text), digest is distinct from
                            (select digest from installs i where i.team = o.team and i.assistant = o.assistant order by id desc limit 1)
                        from operations o where team = :team and status = 'WAITING' and due_at > now() order by created_at""")
                        .setParameter("team", team.value())
                        .getResultList())
                .forEach(row -> open.put((String) row[0], (Boolean) row[1]));
        return open;
    }
}

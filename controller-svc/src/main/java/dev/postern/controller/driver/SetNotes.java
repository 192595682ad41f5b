package dev.postern.controller.driver;

import static java.util.stream.Collectors.toMap;

import dev.postern.api.CredentialSetView;
import dev.postern.database.Database;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.reactive.mutiny.Mutiny;

/** Which of a Team's sets is in force, and what each one's provider last said. A Service keeps neither. */
@Singleton
public final class SetNotes {
    /** The notes on one Service's sets, the last chosen first. */
    public record Notes(List<String> chosen, Map<String, String> verdicts) {
        public Optional<String> verdict(String id, long generation) {
            return Optional.ofNullable(verdicts.get(id + " " + generation));
        }

        /** Without a choice, the oldest set stays in force. */
        Optional<String> inForce(List<CredentialSetView> active) {
            List<String> ids = active.stream()
                    .sorted(Comparator.comparing(CredentialSetView::createdAt))
                    .map(CredentialSetView::id)
                    .toList();
            return Stream.concat(chosen.stream().filter(ids::contains), ids.stream())
                    .findFirst();
        }
    }

    private final Database database;

    SetNotes(Database database) {
        this.database = database;
    }

    public Notes of(TeamId team, String service) {
        List<Object[]> rows = database.awaitStatement(session -> session.<Object[]>createNativeQuery(
                        "select id, chosen_at is not null, verdict, generation from set_notes where team = :team and service = :service order by chosen_at desc")
                .setParameter("team", team.value())
                .setParameter("service", service)
                .getResultList());
        return new Notes(
                rows.stream()
                        .filter(row -> (Boolean) row[1])
                        .map(row -> (String) row[0])
                        .toList(),
                rows.stream().filter(row -> row[2] != null).collect(toMap(row -> row[0] + " " + row[3], row ->
                        (String) row[2])));
    }

    public void judged(TeamId team, String service, String id, long generation, String verdict) {
        change(team, service, id, """
        insert into set_notes (team, service, id, verdict, generation) values (:team, :service, :id, :verdict, :generation)
        on conflict (team, service, id) do update set verdict = excluded.verdict, generation = excluded.generation""", Map.of("verdict", verdict, "generation", generation));
    }

    void choose(TeamId team, String service, String id) {
        change(team, service, id, """
        insert into set_notes (team, service, id, chosen_at) values (:team, :service, :id, now())
        on conflict (team, service, id) do update set chosen_at = now()""", Map.of());
    }

    public void forget(TeamId team, String service, String id) {
        change(
                team,
                service,
                id,
                "delete from set_notes where team = :team and service = :service and id = :id",
                Map.of());
    }

    private void change(TeamId team, String service, String id, String sql, Map<String, Object> more) {
        database.awaitStatement(session -> {
            Mutiny.Query<?> query = session.createNativeQuery(sql)
                    .setParameter("team", team.value())
                    .setParameter("service", service)
                    .setParameter("id", id);
            more.forEach(query::setParameter);
            return query.executeUpdate();
        });
    }
}

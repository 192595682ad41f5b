package dev.postern.controller.rule;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.postern.database.Database;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.RuleCounter;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** The uses of rules that have a quota. A Team's counting takes turns in PostgreSQL, so it is exact across replicas. */
@Singleton
public final class RuleCounts {
    private final Database database;

    RuleCounts(Database database) {
        this.database = database;
    }

    /** {@code call} is the ordinal of the operation's call, or 0 before an attempt. */
    public RuleCounter of(TeamId team, UUID operation, int call) {
        return (rules, charge) -> database.awaitTransaction(session -> Database.serialize(session, "rules " + team)
                .chain(() -> usedUp(session, team, operation, rules))
                .call(usedUp -> {
                    Uni<Integer> done = Uni.createFrom().item(0);
                    for (AccessRule rule : charge.apply(usedUp)) {
                        done = done.chain(() -> session.createNativeQuery("""
                                insert into rule_uses (team, rule, operation, ordinal, expires_at)
                                values (:team, :rule, :operation, :ordinal, clock_timestamp() + cast(:seconds as bigint) * interval '1 second')
                                on conflict do nothing""")
                                .setParameter("team", team.value())
                                .setParameter("rule", rule.id())
                                .setParameter("operation", operation)
                                .setParameter("ordinal", rule.countsOperations() ? 0 : call)
                                .setParameter(
                                        "seconds",
                                        rule.quota().orElseThrow().per().toSeconds())
                                .executeUpdate());
                    }
                    return done;
                }));
    }

    /** Reads the counts, and adds nothing to them. */
    RuleCounter reading(TeamId team) {
        return (rules, charge) -> database.awaitStatement(session -> usedUp(session, team, UUID.randomUUID(), rules));
    }

    public void removeExpired() {
        database.awaitStatement(session -> session.createNativeQuery("delete from rule_uses where expires_at < now()")
                .executeUpdate());
    }

    private static Uni<Set<String>> usedUp(
            StatelessSession session, TeamId team, UUID operation, List<AccessRule> rules) {
        return session.<Object[]>createNativeQuery("""
                        select rule, count(*) from rule_uses
                        where team = :team and rule = any (string_to_array(:rules, ',')) and expires_at > clock_timestamp()
                            and not (operation = :operation and ordinal = 0)
                        group by rule""")
                .setParameter("team", team.value())
                .setParameter("operation", operation)
                .setParameter("rules", rules.stream().map(AccessRule::id).collect(joining(",")))
                .getResultList()
                .map(rows -> {
                    Map<Object, Long> uses = rows.stream().collect(toMap(row -> row[0], row -> (Long) row[1]));
                    return rules.stream()
                            .filter(rule -> uses.getOrDefault(rule.id(), 0L)
                                    >= rule.quota().orElseThrow().times())
                            .map(AccessRule::id)
                            .collect(toSet());
                });
    }
}

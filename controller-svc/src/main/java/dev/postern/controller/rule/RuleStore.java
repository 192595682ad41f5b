package dev.postern.controller.rule;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.postern.controller.team.CallerStanding;
import dev.postern.controller.team.Revisions;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** Each Team's rules. They are cached by revision, and every decision reads the revision anew. */
@Singleton
public final class RuleStore {
    private static final int CACHED_RULES = 100_000;

    /** A Team's rules, with the revision that names them. */
    public record Current(RuleSet set, String revision) {}

    private final Database database;
    private final Cache<String, RuleSet> byRevision = Caffeine.newBuilder()
            .maximumWeight(CACHED_RULES)
            .<String, RuleSet>weigher((revision, set) -> set.rules().size() + 1)
            .build();

    RuleStore(Database database) {
        this.database = database;
    }

    /** The rules that a standing names, or newer ones. */
    public RuleSet of(TeamId team, CallerStanding standing) {
        RuleSet cached =
                standing.rulesRevision().isEmpty() ? RuleSet.EMPTY : byRevision.getIfPresent(standing.rulesRevision());
        return cached != null ? cached : current(team).set();
    }

    public Current current(TeamId team) {
        return parse(database.awaitStatement(session -> read(session, team)));
    }

    /** Changes the rules, unless they changed after the caller saw {@code expected}. */
    public Current change(TeamId team, Optional<String> expected, UnaryOperator<RuleSet> change) {
        while (true) {
            Current before = current(team);
            Revisions.require(expected, before.revision(), "rules-changed", "The rules were changed");
            String text = new String(StrictJson.write(change.apply(before.set()).toJson()), US_ASCII);
            if (database.awaitTransaction(session -> Teams.lock(session, team)
                    .chain(() -> read(session, team))
                    .chain(stored -> Revisions.of(stored).equals(before.revision())
                            ? write(session, team, text).replaceWith(true)
                            : Uni.createFrom().item(false)))) {
                return parse(text);
            }
        }
    }

    private static Uni<Integer> write(StatelessSession session, TeamId team, String text) {
        return session.createNativeQuery("""
                with saved as (insert into rule_sets (team, rules) values (:team, :rules) on conflict (team) do update set rules = excluded.rules)
                update teams set rules_revision = :revision where id = :team""")
                .setParameter("team", team.value())
                .setParameter("rules", text)
                .setParameter("revision", Revisions.of(text))
                .executeUpdate();
    }

    private static Uni<String> read(StatelessSession session, TeamId team) {
        return session.createNativeQuery("select rules from rule_sets where team = :team", String.class)
                .setParameter("team", team.value())
                .getSingleResultOrNull()
                .replaceIfNullWith("[]");
    }

    private Current parse(String text) {
        String revision = Revisions.of(text);
        return new Current(
                byRevision.get(
                        revision,
                        unknown -> RuleSet.fromJson(
                                StrictJson.parse(text).valueStream().toList())),
                revision);
    }
}

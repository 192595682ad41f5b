package dev.postern.controller.team;

import static java.util.stream.Collectors.toSet;

import dev.postern.api.SettingsUpdateRequestView;
import dev.postern.database.Database;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.text.Times;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.vertx.sqlclient.Row;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;
import org.jspecify.annotations.Nullable;

/** The Space's Teams. */
@Singleton
public final class Teams {
    private static final Duration LONGEST_REQUEST = Duration.ofDays(30);

    private final Database database;

    Teams(Database database) {
        this.database = database;
    }

    /** Returns the new Team's Captain token and Brain token, in that order. */
    public List<IssuedToken> create(TeamId team) {
        List<IssuedToken> tokens = List.of(
                IssuedToken.of(team, Caller.CAPTAIN, Optional.of(Caller.CAPTAIN)),
                IssuedToken.of(team, Caller.BRAIN, Optional.of(Caller.BRAIN)));
        database.awaitTransaction(session -> insert(session, team)
                .chain(() -> session.insertMultiple(
                        tokens.stream().map(IssuedToken::row).toList())));
        return tokens;
    }

    /** Creates a Team without tokens, as part of a transaction. */
    public static Uni<?> insert(StatelessSession session, TeamId team) {
        return session.createNativeQuery(
                        "insert into teams (id, created_at) values (:id, now()) on conflict do nothing")
                .setParameter("id", team.value())
                .executeUpdate()
                .invoke(inserted -> {
                    if (inserted == 0) {
                        throw exists();
                    }
                });
    }

    public static ProblemException exists() {
        return new ProblemException(409, "team-exists", "A Team with this id exists, or its deletion is unfinished.");
    }

    /** Empty once the Team's deletion has begun. */
    public Optional<Team> find(TeamId team) {
        return teamOf(database.awaitStatement(session -> session.get(TeamRow.class, team.value())));
    }

    public Team get(TeamId team) {
        return find(team).orElseThrow(Teams::notFound);
    }

    public Set<TeamId> all() {
        return database
                .awaitStatement(session -> session.createSelectionQuery("select id from TeamRow", String.class)
                        .getResultList())
                .stream()
                .map(TeamId::new)
                .collect(toSet());
    }

    /** The Team that a path names. Only the operator can get this far with one that does not exist. */
    public TeamId existing(String id) {
        return get(new TeamId(id)).id();
    }

    /** {@code expected} is the {@link Team#revision} that the caller saw. */
    public Team update(TeamId team, SettingsUpdateRequestView changes, Optional<String> expected) {
        if (changes.locale()
                .filter(locale -> !locale.equals("en") && !LanguagePack.LOCALES.contains(locale))
                .isPresent()) {
            throw ProblemException.badRequest("\"locale\" must be en or one of " + LanguagePack.LOCALES + ".");
        }
        Optional<Duration> lifetime = changes.requestLifetime().flatMap(Teams::lifetime);
        return database.awaitTransaction(session -> session.get(
                        TeamRow.class, team.value(), LockModeType.PESSIMISTIC_WRITE)
                .chain(row -> {
                    Team current = teamOf(row).orElseThrow(Teams::notFound);
                    current.requireRevision(expected);
                    row.locale = changes.locale().orElse(current.locale());
                    row.confirmMutating = changes.confirmMutating().orElse(current.confirmMutating());
                    row.keepInputs = changes.keepInputs().orElse(current.keepInputs());
                    row.requestSeconds = (changes.requestLifetime().isPresent() ? lifetime : current.requestLifetime())
                            .map(Duration::toSeconds)
                            .orElse(null);
                    return session.update(row).replaceWith(teamOf(row).orElseThrow());
                }));
    }

    private static Optional<Duration> lifetime(String text) {
        if (text.isBlank() || text.strip().equals(Team.DEFAULT_LIFETIME)) {
            return Optional.empty();
        }
        try {
            if (Times.duration(text).compareTo(LONGEST_REQUEST) <= 0) {
                return Optional.of(Times.duration(text));
            }
        } catch (InvalidValueException e) {
            // The message below has the narrower range.
        }
        throw ProblemException.badRequest(
                "The request lifetime must be default, or a duration from 1s to 30d, such as 15m or 8h.");
    }

    /** Starts to read what the Captain has decided about a caller. Getting the result waits for it. */
    public Supplier<CallerStanding> standingOf(TeamId team, String caller) {
        CompletableFuture<List<Row>> rows = database.query(
                "select " + CallerStanding.COLUMNS + " from teams t left join tokens k on k.id = $2 where t.id = $1",
                team.value(),
                caller);
        return () -> CallerStanding.fromColumns(
                Database.await(rows).stream().findFirst().orElseThrow(Teams::notFound));
    }

    /**
     * Makes other transactions that take this lock wait, and fails if the Team's deletion has begun. Rows that merely
     * refer to the Team are not held up.
     */
    public static Uni<?> lock(StatelessSession session, TeamId team) {
        return session.createNativeQuery(
                        "select 1 from teams where id = :team and not deleting for no key update", Integer.class)
                .setParameter("team", team.value())
                .getSingleResultOrNull()
                .onItem()
                .ifNull()
                .failWith(Teams::notFound);
    }

    public static ProblemException notFound() {
        return new ProblemException(404, "team-not-found", "There is no such Team, or it is being deleted.");
    }

    private static Optional<Team> teamOf(@Nullable TeamRow row) {
        return Optional.ofNullable(row)
                .filter(live -> !live.deleting)
                .map(live -> new Team(
                        new TeamId(live.id),
                        live.locale,
                        live.confirmMutating,
                        Optional.ofNullable(live.requestSeconds).map(Duration::ofSeconds),
                        live.keepInputs,
                        live.paused));
    }
}

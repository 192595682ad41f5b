package dev.postern.controller.team;

import dev.postern.api.PauseView;
import dev.postern.database.Database;
import dev.postern.service.access.Authenticator;
import dev.postern.service.access.Caller;
import dev.postern.service.limit.SharedReads;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.vertx.sqlclient.Row;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** The Teams' tokens. None is cached, so rotating or revoking one takes effect on every replica at once. */
@Singleton
public final class Tokens implements Authenticator {
    private static final int MAX_PER_TEAM = 64;
    private static final List<String> ROLES = List.of(Caller.CAPTAIN, Caller.BRAIN, Caller.APPROVER);
    private static final Duration USE_PRECISION = Duration.ofMinutes(1);

    /** Fired once a revocation has been committed, and before it is answered. */
    public record Revoked(TeamId team, String id) {}

    /** However many requests carry one token, it has one query under way, so a flood does not take the connections. */
    private final SharedReads<Digest, Optional<Caller>> lookups = new SharedReads<>();

    private final Database database;
    private final Event<Revoked> revocations;

    Tokens(Database database, Event<Revoked> revocations) {
        this.revocations = revocations;
        this.database = database;
    }

    // An index lookup is not constant-time, but what it could leak is part of a hash, which reveals nothing of a token.
    @Override
    public Uni<Optional<Caller>> callerOf(Digest tokenHash) {
        return lookups.read(
                tokenHash,
                () -> Uni.createFrom()
                        .completionStage(() -> database.query(
                                        "select role, id, team, coalesce(name, id), used_at from tokens where hash = $1",
                                        tokenHash.hex())
                                .thenCompose(rows -> rows.isEmpty()
                                        ? CompletableFuture.completedFuture(Optional.<Caller>empty())
                                        : noteUse(rows.get(0)))));
    }

    /** It waits for no lock, and its failure does not refuse the request. */
    private CompletableFuture<Optional<Caller>> noteUse(Row token) {
        Optional<Caller> caller = Optional.of(new Caller(
                token.getString(0),
                token.getString(1),
                Optional.of(new TeamId(token.getString(2))),
                token.getString(3)));
        OffsetDateTime used = token.getOffsetDateTime(4);
        return used != null && used.toInstant().plus(USE_PRECISION).isAfter(Instant.now())
                ? CompletableFuture.completedFuture(caller)
                : database.query(
                                "update tokens set used_at = now() where id in (select id from tokens where id = $1 for no key update skip locked)",
                                token.getString(1))
                        .handle((rows, failure) -> caller);
    }

    /** Throws if the requester used a Team's token that has since been rotated or revoked. */
    public void requireValid(Requester requester) {
        if (requester
                .token()
                .filter(hash -> Database.await(callerOf(hash)).isEmpty())
                .isPresent()) {
            throw revoked();
        }
    }

    public static ProblemException revoked() {
        return new ProblemException(
                403, "token-revoked", "The token that made this request has been rotated or revoked.");
    }

    /** Whether the id of a caller is that of a Team's token, rather than the operator's or a passkey's. */
    public static boolean isTokenId(String caller) {
        return ROLES.stream().anyMatch(role -> caller.startsWith(role + "-"));
    }

    public List<Token> list(TeamId team) {
        return database.awaitStatement(session -> tokensOf(session, team)).stream()
                .map(TokenRow::describe)
                .toList();
    }

    public IssuedToken issue(TeamId team, String role, Optional<String> given) {
        if (!ROLES.contains(role)) {
            throw ProblemException.badRequest("\"role\" must be captain, brain or approver.");
        }
        Optional<String> name = given.map(String::strip);
        name.flatMap(Grammar.NAME::fault).ifPresent(fault -> {
            throw ProblemException.badRequest("The name " + fault + ".");
        });
        IssuedToken token = IssuedToken.of(team, role, name);
        return change(team, (session, tokens) -> {
            if (tokens.size() >= MAX_PER_TEAM) {
                throw new ProblemException(
                        409, "too-many-tokens", "A Team may have " + MAX_PER_TEAM + " tokens; revoke one first.");
            }
            if (tokens.stream().anyMatch(other -> other.isCalled(token.row().name()))) {
                throw new ProblemException(
                        409,
                        "token-name-taken",
                        "The Team has a token with this name. Rotate that one, or choose another name.");
            }
            return session.insert(token.row()).replaceWith(token);
        });
    }

    /** {@code expected} is the {@link Token#revision} that the caller saw. */
    public IssuedToken rotate(TeamId team, String id, Optional<String> expected) {
        return change(team, (session, tokens) -> {
            TokenRow row = named(id, tokens);
            Revisions.require(expected, row.describe().revision(), "token-changed", "This token was rotated");
            IssuedToken token = IssuedToken.renewing(row);
            return session.update(token.row()).replaceWith(token);
        });
    }

    public void revoke(TeamId team, String id) {
        TokenRow revoked = change(
                team, (session, tokens) -> session.delete(named(id, tokens)).replaceWith(named(id, tokens)));
        revocations.fire(new Revoked(team, revoked.id));
    }

    /** Pauses or resumes one agent, or the Team as a whole. Once it returns, no call of a paused agent starts. */
    public PauseView setPaused(TeamId team, Optional<String> agent, boolean paused) {
        change(team, (session, tokens) -> {
            if (agent.isEmpty()) {
                return session.createMutationQuery("update TeamRow set paused = :paused where id = :team")
                        .setParameter("paused", paused)
                        .setParameter("team", team.value())
                        .executeUpdate()
                        .replaceWithVoid();
            }
            TokenRow row = named(
                    agent.get().strip(),
                    tokens.stream()
                            .filter(token -> token.role.equals(Caller.BRAIN))
                            .toList());
            row.paused = paused;
            return session.update(row);
        });
        return PauseView.of(paused).withAgent(agent);
    }

    public static ProblemException paused() {
        return new ProblemException(
                403,
                "agent-paused",
                "The Captain has paused this agent or its Team. Nothing runs until the Captain resumes it.");
    }

    private <T> T change(TeamId team, BiFunction<StatelessSession, List<TokenRow>, Uni<T>> change) {
        return database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> tokensOf(session, team))
                .chain(tokens -> change.apply(session, tokens)));
    }

    private static Uni<List<TokenRow>> tokensOf(StatelessSession session, TeamId team) {
        return session.createSelectionQuery("from TokenRow where team = :team order by issuedAt, id", TokenRow.class)
                .setParameter("team", team.value())
                .getResultList();
    }

    private static TokenRow named(String id, List<TokenRow> tokens) {
        return tokens.stream()
                .filter(token -> token.isCalled(id))
                .findFirst()
                .orElseThrow(() -> new ProblemException(
                        404,
                        "token-not-found",
                        "The Team has no such token. Choose from "
                                + tokens.stream().map(TokenRow::name).toList() + "."));
    }
}

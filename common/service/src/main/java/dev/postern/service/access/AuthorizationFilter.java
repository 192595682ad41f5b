package dev.postern.service.access;

import static java.util.stream.Collectors.joining;

import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.body.BodyLimit;
import dev.postern.service.problem.CapsuleRoutes;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.telemetry.Requests;
import dev.postern.service.telemetry.Spans;
import dev.postern.spec.service.ServiceManifest;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.quarkus.arc.All;
import io.quarkus.arc.ClientProxy;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.MultivaluedMap;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a request may run an operation, admits it, and audits what came of it. Every route passes through it.
 *
 * <p>Quarkus Security is not used. A Service's manifest decides at start which operations exist, and a request takes its Team's share before its body is read. Both would still need this filter.
 */
@Singleton
final class AuthorizationFilter {
    private static final Pattern BEARER = Pattern.compile("(?i:Bearer) +([0-9a-f]{64})");
    private static final String NO_TOKEN = "Send one valid token as Authorization: Bearer <token>.";
    /** Shorter than a token, so that one pasted into a path by mistake is not recorded. */
    private static final Pattern RECORDABLE = Pattern.compile("[a-z0-9_-]{1,63}");

    private final Set<String> listed;
    private final List<Authenticator> authenticators;
    private final List<SessionAuthenticator> sessionAuthenticators;
    private final List<Delegation> delegations;
    private final Exchange exchange;
    private final Audit audit;
    private final Requests requests;
    private final Admission admission;

    AuthorizationFilter(
            ServiceManifest manifest,
            @All List<Authenticator> authenticators,
            @All List<SessionAuthenticator> sessionAuthenticators,
            @All List<Delegation> delegations,
            Exchange exchange,
            Audit audit,
            Requests requests,
            Admission admission) {
        this.admission = admission;
        this.delegations = delegations;
        this.listed = Set.copyOf(manifest.operations());
        this.authenticators = authenticators;
        this.sessionAuthenticators = sessionAuthenticators;
        this.exchange = exchange;
        this.audit = audit;
        this.requests = requests;
    }

    /** Runs on the event loop, where the request's scope ends at the first wait, so the exchange is passed along. */
    Uni<Void> admit(
            Endpoint operation, Optional<BodyLimit> limit, ContainerRequestContext request, RoutingContext http) {
        Exchange current = ClientProxy.unwrap(exchange);
        current.begin(http, requests.begin(operation.name(), request.getHeaderString(Spans.HEADER)));
        MultivaluedMap<String, String> path = request.getUriInfo().getPathParameters();
        current.about(Stream.of("team", "capsule", "service", "assistant", "action", "id")
                .flatMap(name -> Stream.ofNullable(path.getFirst(name)))
                .map(value -> RECORDABLE.matcher(value).matches() ? value : "?")
                .collect(joining("/")));
        Context context = Vertx.currentContext();
        CompletableFuture<Caller> identified = delegations.stream()
                .filter(each -> each.covers(operation.name()))
                .findFirst()
                .map(delegation -> identify(delegation, request, current))
                .orElseGet(() -> identify(List.of(operation.callers()), request, current))
                .subscribeAsCompletionStage();
        Future<Optional<byte[]>> admitted = Future.fromCompletionStage(identified, context)
                .compose(caller -> {
                    current.identified(caller);
                    authorize(caller, operation, request);
                    // The operator has a share for each Team that it acts for.
                    String owner = caller.role() + "@"
                            + caller.team()
                                    .map(TeamId::value)
                                    .orElse(
                                            caller.role().equals(Caller.OPERATOR)
                                                    ? String.valueOf(path.getFirst("team"))
                                                    : caller.id());
                    return admission.admit(caller, owner, limit, http.request(), current.permits());
                });
        return Uni.createFrom()
                .emitter(done -> admitted.onComplete(
                        body -> {
                            body.ifPresent(bytes -> request.setEntityStream(new ByteArrayInputStream(bytes)));
                            done.complete(null);
                        },
                        refusal -> {
                            // Discards the unread body, or a client that is still sending it would never read the
                            // refusal.
                            http.request().resume();
                            done.fail(refusal);
                        }));
    }

    private void authorize(Caller caller, Endpoint operation, ContainerRequestContext request) {
        if (caller.team().isPresent()
                && !caller.team()
                        .get()
                        .value()
                        .equals(request.getUriInfo().getPathParameters().getFirst("team"))) {
            throw forbidden("This token works only for its own Team.");
        }
        if (!List.of(operation.callers()).contains(caller.role())) {
            throw forbidden((caller.role().matches("[aeiou].*") ? "An " : "A ") + caller.role() + " token may not run "
                    + operation.name() + ".");
        }
        if (!listed.contains(operation.name()) && !operation.implied()) {
            throw new ProblemException(404, "operation-disabled", "This Service does not offer the operation.");
        }
        if (CapsuleRoutes.includes(request.getUriInfo().getPath())
                && request.getHeaderString("Transfer-Encoding") != null) {
            throw ProblemException.badRequest("Send the body with a Content-Length.");
        }
    }

    /** Runs on the route's own thread, just before the route. */
    void begin(Endpoint operation) {
        if (operation.mutates()) {
            audit.record(exchange.event(operation.name(), Result.ATTEMPT, "started"));
        }
    }

    void leave(Endpoint operation, int status) {
        if (operation.mutates() || status >= 400) {
            Result result = status < 400 ? Result.OK : status < 500 ? Result.DENIED : Result.ERROR;
            audit.recordOutcome(exchange.event(
                    operation.name(), result, exchange.conclusion().orElse("answered " + status)));
        }
        exchange.answered(status);
    }

    private Uni<Caller> identify(List<String> callers, ContainerRequestContext request, Exchange current) {
        for (SessionAuthenticator session : sessionAuthenticators) {
            if (session.leadsTo(request.getUriInfo().getPath())) {
                return session.identify(callers, request);
            }
        }
        Digest hash = bearerHash(request.getHeaders().get("Authorization"));
        current.presented(hash);
        return callers.contains(Caller.PRINCIPAL)
                ? Uni.createFrom().item(new Caller(Caller.PRINCIPAL, Caller.PRINCIPAL, Optional.empty()))
                : authenticate(hash, 0);
    }

    /** A caller who is not known gets a challenge here, and not the usual 403. */
    private Uni<Caller> identify(Delegation delegation, ContainerRequestContext request, Exchange current) {
        String team = new TeamId(request.getUriInfo().getPathParameters().getFirst("team")).value();
        String challenge = delegation.challenge(team, request);
        List<String> headers = request.getHeaders().get("Authorization");
        Function<Digest, Uni<Caller>> known = hash -> authenticate(hash, 0).invoke(() -> current.presented(hash));
        Predicate<Throwable> unknown =
                failure -> failure instanceof ProblemException problem && problem.status() == 403;
        return Uni.createFrom()
                .item(() -> bearerHash(headers))
                .chain(hash -> known.apply(hash)
                        .onFailure(unknown)
                        .recoverWithUni(failure -> delegation
                                .resolve(team, hash)
                                .chain(own -> own.map(known)
                                        .orElseGet(() -> Uni.createFrom().failure(failure)))))
                .onFailure(unknown)
                .transform(failure ->
                        ProblemException.unauthorized(NO_TOKEN + " A client can get one with OAuth.", challenge));
    }

    private static Digest bearerHash(@Nullable List<String> headers) {
        Matcher bearer = BEARER.matcher(headers != null && headers.size() == 1 ? headers.get(0) : "");
        if (!bearer.matches()) {
            throw forbidden(NO_TOKEN);
        }
        return new Secret(bearer.group(1)).digest();
    }

    private Uni<Caller> authenticate(Digest hash, int next) {
        return next == authenticators.size()
                ? Uni.createFrom().failure(forbidden(NO_TOKEN))
                : authenticators
                        .get(next)
                        .callerOf(hash)
                        .chain(found ->
                                found.map(Uni.createFrom()::item).orElseGet(() -> authenticate(hash, next + 1)));
    }

    private static ProblemException forbidden(String detail) {
        return new ProblemException(403, "forbidden", detail);
    }
}

package dev.postern.service.access;

import dev.postern.service.audit.AuditEvent;
import dev.postern.service.telemetry.Requests.Observation;
import dev.postern.spec.value.Digest;
import io.netty.buffer.Unpooled;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.TraceId;
import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.RequestScoped;
import java.util.Optional;

/** The current request: who is calling, and what its audit records are about. */
@RequestScoped
public class Exchange {
    public static final String UNKNOWN_CALLER = "unknown";

    private static final int CALLER_HUNG_UP = 499;

    /** A larger answer may stay in memory until a slow client has read it. */
    private static final int SMALL_ANSWER_BYTES = 65_536;

    private final RequestPermits permits = new RequestPermits();
    private Optional<RoutingContext> http = Optional.empty();
    private String traceId = TraceId.getInvalid();
    private Optional<Caller> caller = Optional.empty();
    private Optional<Digest> bearerHash = Optional.empty();
    private String subject = "";
    private Optional<String> conclusion = Optional.empty();

    private Optional<Observation> observation = Optional.empty();

    public Caller caller() {
        return caller.orElseThrow();
    }

    public Digest bearerHash() {
        return bearerHash.orElseThrow();
    }

    /** Says who is calling. A route calls this only when a visitor has just proved who it is. */
    public void identified(Caller known) {
        caller = Optional.of(known);
    }

    /** The same in every Service that the request reaches, whether or not traces are exported. */
    public String traceId() {
        return traceId;
    }

    /** Names the subject, for a route whose path does not. Pass only validated ids. */
    public void about(String subject) {
        this.subject = subject;
    }

    /** An audit record of this request, to which a route may add its own fields. */
    public AuditEvent event(String operation, AuditEvent.Result result, String message) {
        AuditEvent event = new AuditEvent(traceId, operation, subject, result, message)
                .with("caller", caller.map(Caller::toString).orElse(UNKNOWN_CALLER));
        caller.filter(known -> !known.name().equals(known.id()))
                .ifPresent(known -> event.with("caller_name", known.name()));
        return event;
    }

    /** Words the outcome for the request's last audit record, in place of its HTTP status. */
    public void concluded(String words) {
        conclusion = Optional.of(words);
    }

    Optional<String> conclusion() {
        return conclusion;
    }

    void begin(RoutingContext request, Observation begun) {
        http = Optional.of(request);
        observation = Optional.of(begun);
        traceId = Span.current().getSpanContext().getTraceId();
    }

    void answered(int status) {
        observation.ifPresent(begun -> begun.end(status));
        observation = Optional.empty();
    }

    /** Runs when the route has ended, even if its caller hung up long before. */
    @PreDestroy
    @SuppressWarnings("FutureReturnValueIgnored") // The listener runs whether or not the write succeeds.
    void ended() {
        answered(CALLER_HUNG_UP);
        http.filter(request -> request.response().bytesWritten() > SMALL_ANSWER_BYTES)
                .ifPresentOrElse(
                        request -> ((ConnectionBase) request.request().connection())
                                .channel()
                                .writeAndFlush(Unpooled.EMPTY_BUFFER)
                                .addListener(sent -> permits.release()),
                        permits::release);
    }

    void presented(Digest hash) {
        bearerHash = Optional.of(hash);
    }

    RequestPermits permits() {
        return permits;
    }
}

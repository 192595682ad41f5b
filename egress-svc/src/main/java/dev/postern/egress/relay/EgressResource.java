package dev.postern.egress.relay;

import static dev.postern.service.access.Caller.CONTROLLER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.outbound.CallDeadline;
import dev.postern.outbound.ReplyRoom;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.call.BinaryMessage;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.FrameScreen;
import dev.postern.spec.call.Screening;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import io.micrometer.core.instrument.MeterRegistry;
import io.opentelemetry.api.trace.Span;
import io.quarkus.arc.ClientProxy;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import io.vertx.core.Vertx;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import java.util.function.Function;

/** The two things that the controller cannot do itself, because they need the values. */
@Path("/v1")
@Startup
public final class EgressResource {
    static final String RELAY = "call.relay";
    private static final String SCREEN = "frame.screen";

    /** A frame is at most 512 KiB as the Action wrote it, and up to three times that once escaped to ASCII. */
    private static final int MAX_REQUEST = 2 << 20;

    private static final int MAX_REMAINING_MS = 120_000;

    private final Vertx vertx;
    private final CallRelay relay;
    private final AttemptLoader attempts;
    private final Audit audit;
    private final Exchange exchange;
    private final MeterRegistry meters;
    private final FileMemory files;

    EgressResource(
            Vertx vertx,
            CallRelay relay,
            AttemptLoader attempts,
            Audit audit,
            Exchange exchange,
            MeterRegistry meters,
            FileMemory files) {
        this.files = files;
        this.vertx = vertx;
        this.relay = relay;
        this.attempts = attempts;
        this.audit = audit;
        this.exchange = exchange;
        this.meters = meters;
    }

    // Not marked as mutating, because CallAudit writes fuller records at the exact moments that matter.
    @POST
    @Path("calls")
    @Endpoint(name = RELAY, callers = CONTROLLER)
    public Uni<Response> relay(
            @QueryParam("reply") @DefaultValue("") String form, @MaxBytes(MAX_REQUEST) JsonBody body) {
        return serve(
                body.members("grant", "ordinal", "remaining_ms", "frame"),
                report -> (form.equals("bytes")
                                ? Response.ok(BinaryMessage.write(report.toJson(), "reply"), BinaryMessage.MEDIA_TYPE)
                                : Response.ok(StrictJson.write(report.toJson()), MediaType.APPLICATION_JSON))
                        .build());
    }

    @POST
    @Path("calls/binary")
    @Produces(BinaryMessage.MEDIA_TYPE)
    @Endpoint(name = RELAY, callers = CONTROLLER)
    public Uni<byte[]> relayBinary(
            @MaxBytes(value = FetchFrame.MAX_BINARY_BODY + MAX_REQUEST, json = false) byte[] body) {
        return serve(
                Members.of(BinaryMessage.read(body, "frame"), "grant", "ordinal", "remaining_ms", "frame"),
                report -> BinaryMessage.write(report.toJson(), "reply"));
    }

    private <T> Uni<T> serve(Members request, Function<CallReport, T> answer) {
        AttemptContext context = context(request);
        FileMemory.Room room = files.new Room(context.team());
        long ordinal = request.integer("ordinal", 1, Long.MAX_VALUE);
        JsonNode frame = request.any("frame");
        Duration remaining = Duration.ofMillis(request.integer("remaining_ms", 0, MAX_REMAINING_MS));
        // A call that the controller abandons is audited after its request's scope has ended.
        CallAudit records = new CallAudit(audit, ClientProxy.unwrap(exchange), context, ordinal, frame);
        Span span = Span.current();
        CallDeadline deadline = new CallDeadline(vertx.getOrCreateContext(), remaining);
        return Uni.createFrom()
                .<T>emitter(reply -> relay.relay(new CallRelay.Call(
                                context,
                                ordinal,
                                frame,
                                deadline,
                                records,
                                FetchFrame.isBinary(frame) ? room : ReplyRoom.SMALL))
                        .onComplete(ended -> deadline.release())
                        .onSuccess(report -> count(report, span))
                        .map(answer)
                        .andThen(ended -> room.release())
                        .onComplete(reply::complete, reply::fail))
                .onCancellation()
                .invoke(deadline::hangUp);
    }

    @POST
    @Path("frames")
    @Endpoint(name = SCREEN, callers = CONTROLLER)
    public Uni<JsonNode> screen(@MaxBytes(MAX_REQUEST) JsonBody body) {
        Members request = body.members("grant", "frame");
        AttemptContext context = context(request);
        JsonNode frame = request.any("frame");
        return attempts.of(context).chain(attempts::open).map(held -> {
            Screening screening = FrameScreen.screen(frame, held);
            if (screening instanceof Screening.Refused refused) {
                audit.recordOutcome(exchange.event(SCREEN, Result.DENIED, refused.reason())
                        .with("digest", context.digest().value())
                        .with("operation_id", context.operationId()));
            }
            return screening.toJson();
        });
    }

    private void count(CallReport report, Span span) {
        String outcome = report.outcome().wireName();
        span.setAttribute("postern.call.outcome", outcome);
        meters.counter("postern.provider.calls", "outcome", outcome).increment();
    }

    private AttemptContext context(Members request) {
        AttemptContext context = AttemptContext.fromJson(request.object("grant"));
        exchange.about(context.team() + "/" + context.action());
        return context;
    }
}

package dev.postern.service.telemetry;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes every span of a Service. Automatic instrumentation is off, because it records URLs and exception messages,
 * which can hold a secret. Pass only fixed names and validated ids.
 */
@Singleton
public final class Spans {
    public static final String HEADER = "traceparent";

    private final Tracer tracer;

    Spans(Tracer tracer) {
        this.tracer = tracer;
    }

    /** Gives a request to another Service the header that continues the current trace, if there is one. */
    public static void propagate(BiConsumer<String, String> headers) {
        W3CTraceContextPropagator.getInstance()
                .inject(Context.current(), headers, (ignored, name, value) -> headers.accept(name, value));
    }

    /** Runs blocking work as the current span. */
    @SuppressWarnings("try")
    public <T> T during(String name, Supplier<T> work) {
        Span span = tracer.spanBuilder(name).startSpan();
        try (Scope current = span.makeCurrent()) {
            return work.get();
        } catch (RuntimeException e) {
            span.setStatus(StatusCode.ERROR);
            throw e;
        } finally {
            span.end();
        }
    }

    Span serve(String operation, @Nullable String traceparent) {
        return tracer.spanBuilder(operation)
                .setSpanKind(SpanKind.SERVER)
                .setParent(W3CTraceContextPropagator.getInstance().extract(Context.root(), traceparent, new Parent()))
                .startSpan();
    }

    /** Leaves out {@code tracestate}, which is a caller's free text. */
    private static final class Parent implements TextMapGetter<String> {
        @Override
        public Iterable<String> keys(String traceparent) {
            return List.of(HEADER);
        }

        @Override
        public @Nullable String get(@Nullable String traceparent, String key) {
            return key.equals(HEADER) ? traceparent : null;
        }
    }
}

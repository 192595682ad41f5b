package dev.postern.service.telemetry;

import dev.postern.service.DerivedSettings;
import java.util.Map;

/** Turns tracing on once the operator names a collector. */
@SuppressWarnings("serial")
public final class TraceSettings extends DerivedSettings {
    public TraceSettings() {
        super("postern.service.traces-endpoint", Map.of("quarkus.otel.sdk.disabled", "false"));
    }
}

package dev.postern.local;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.json.StrictJson;

/**
 * A process of a local Space that is down, or that has not yet stayed up after failing again and again.
 *
 * @param failures how often in a row it has failed
 * @param cause how it last failed, such as {@code exited with status 1}
 * @param down false once it is ready again
 */
public record Outage(String name, String log, int failures, String cause, boolean down) {
    static final int REPEATED_FAILURES = 3;

    public boolean keepsDying() {
        return failures >= REPEATED_FAILURES;
    }

    /** For a Space that is running. */
    public String describe() {
        return keepsDying()
                ? "%s keeps dying: it failed %d times in a row, and last %s. It is %s. Its log is %s"
                        .formatted(name, failures, cause, down ? "being restarted" : "up again for now", log)
                : "%s %s, and is being restarted. Its log is %s".formatted(name, cause, log);
    }

    /** For a Space that has stopped. */
    String describePast() {
        return "Before the Space stopped, %s %s. Its log is %s"
                .formatted(name, keepsDying() ? "kept dying, and last " + cause : cause, log);
    }

    JsonNode toJson() {
        return StrictJson.object()
                .put("name", name)
                .put("log", log)
                .put("failures", failures)
                .put("cause", cause)
                .put("down", down);
    }

    static Outage fromJson(JsonNode json) {
        return new Outage(
                json.path("name").asText(),
                json.path("log").asText(),
                json.path("failures").asInt(),
                json.path("cause").asText(),
                json.path("down").asBoolean());
    }
}

package dev.postern.service.problem;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An answer other than success, as an <a href="https://www.rfc-editor.org/rfc/rfc9457">RFC 9457</a> problem. Programs
 * act on its stable {@code code}; its {@code detail} says what to fix and never repeats a submitted value.
 */
public class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;
    private final String detail;
    private String challenge = "";
    private final ObjectNode extensions = StrictJson.object();
    private long retryAfterSeconds;

    public ProblemException(int status, String code, String detail) {
        super(code + ": " + detail, null, false, false);
        this.status = status;
        this.code = code;
        this.detail = detail;
    }

    public static ProblemException badRequest(String detail) {
        return new ProblemException(400, "bad-request", detail);
    }

    /** A 429, which tells the caller when to come back. */
    public static ProblemException tooMany(String code, String detail, Duration retryAfter) {
        long seconds = Math.max(1, retryAfter.toSeconds());
        ProblemException problem = new ProblemException(
                429,
                code,
                detail + " Try again in " + (seconds < 120 ? seconds + " s." : (seconds + 59) / 60 + " minutes."));
        problem.retryAfterSeconds = seconds;
        return problem;
    }

    /** A 401, which tells the caller how to authenticate. */
    public static ProblemException unauthorized(String detail, String challenge) {
        ProblemException problem = new ProblemException(401, "unauthorized", detail);
        problem.challenge = challenge;
        return problem;
    }

    Optional<String> challenge() {
        return Optional.of(challenge).filter(text -> !text.isEmpty());
    }

    /** The reverse of {@link #toJson}. */
    public static ProblemException fromJson(JsonNode json) {
        ProblemException problem = new ProblemException(
                json.path("status").asInt(500),
                json.path("code").asText(),
                json.path("detail").asText());
        json.forEachEntry(problem::with);
        problem.extensions.remove(List.of("type", "title", "status", "code", "detail"));
        return problem;
    }

    /** Adds a member to the problem. */
    public ProblemException with(String name, JsonNode value) {
        extensions.set(name, value);
        return this;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String detail() {
        return detail;
    }

    OptionalLong retryAfterSeconds() {
        return retryAfterSeconds > 0 ? OptionalLong.of(retryAfterSeconds) : OptionalLong.empty();
    }

    public ObjectNode toJson() {
        return StrictJson.object()
                .put("type", "about:blank")
                .put("title", HttpResponseStatus.valueOf(status).reasonPhrase())
                .put("status", status)
                .put("code", code)
                .put("detail", detail)
                .setAll(extensions);
    }
}

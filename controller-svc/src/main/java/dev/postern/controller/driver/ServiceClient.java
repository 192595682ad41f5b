package dev.postern.controller.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.telemetry.Spans;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;

/**
 * HTTP to a Service that anyone may have written. Its answers are bounded, and its own error text is never relayed.
 *
 * <p>Quarkus REST Client is not used, because a Service's paths come from its own metadata, and its bodies must be bounded in size and time as they are read.
 */
record ServiceClient(HttpClient http, URI base) {
    private static final int MAX_RESPONSE_BYTES = 262_144;
    private static final Duration DISCOVERY_LIMIT = Duration.ofSeconds(5);
    private static final Duration CONTROL_LIMIT = Duration.ofSeconds(60);

    JsonNode discover(String path) {
        try {
            return json(send(HttpRequest.newBuilder(at(path)).timeout(DISCOVERY_LIMIT)));
        } catch (ProblemException e) {
            throw failed("is not healthy, or does not answer discovery");
        }
    }

    JsonNode call(String method, String path, Secret bearer, JsonNode body) {
        return json(send(request(path, bearer)
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofByteArray(StrictJson.write(body)))));
    }

    HttpRequest.Builder request(String path, Secret bearer) {
        return HttpRequest.newBuilder(at(path))
                .timeout(CONTROL_LIMIT)
                .header("Authorization", "Bearer " + bearer.reveal());
    }

    /** Returns only a 200, whose body the caller closes. The request's timeout then applies again, to the body. */
    HttpResponse<TimedBody> send(HttpRequest.Builder request) {
        try {
            Spans.propagate(request::setHeader);
            HttpRequest built = request.build();
            HttpResponse<TimedBody> response = exchange(built);
            if (response.statusCode() != 200) {
                try (TimedBody body = response.body()) {
                    ProblemException problem = refusal(response.statusCode());
                    throw problem.status() == 429
                            ? problem
                            : new ServiceRefusal(problem, new Secret(new String(body.readNBytes(1_024), UTF_8)));
                }
            }
            return response;
        } catch (IOException e) {
            throw failed("did not answer");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed("did not answer");
        }
    }

    /** A Service may close a kept-alive connection just as it is reused, so a read gets a second try. */
    private HttpResponse<TimedBody> exchange(HttpRequest request) throws IOException, InterruptedException {
        try {
            return http.send(request, TimedBody.within(request.timeout().orElseThrow()));
        } catch (IOException e) {
            if (e instanceof HttpTimeoutException || !request.method().equals("GET")) {
                throw e;
            }
            return http.send(request, TimedBody.within(request.timeout().orElseThrow()));
        }
    }

    JsonNode json(HttpResponse<TimedBody> response) {
        try (TimedBody body = response.body()) {
            byte[] bytes = body.readNBytes(MAX_RESPONSE_BYTES + 1);
            if (bytes.length <= MAX_RESPONSE_BYTES) {
                return StrictJson.parse(bytes);
            }
        } catch (IOException | MalformedJsonException e) {
            // Answered below, like one that is too long.
        }
        throw failed("gave an answer that is not JSON of at most 256 KiB");
    }

    static ProblemException failed(String what) {
        return new ProblemException(502, "service-failed", "The Service " + what + ".");
    }

    /** By concatenation, since resolving a path that starts with two slashes would change the host. */
    private URI at(String path) {
        return URI.create(base.toString().replaceFirst("/$", "") + path);
    }

    private static ProblemException refusal(int status) {
        return switch (status) {
            case 400 -> ProblemException.badRequest("The Service refused a name or value as malformed.");
            case 404 -> new ProblemException(404, "not-found", "The Service has no such credential or object.");
            case 409 ->
                new ProblemException(
                        409,
                        "conflict",
                        "The Service reports a conflict: a stale generation, a changed profile, a reused idempotency"
                                + " key, a limit, or several active sets and no credential_id. List them again.");
            case 413 -> new ProblemException(413, "body-too-large", "The request is too large for the Service.");
            case 422 -> new ProblemException(422, "credential-refused", "The provider refused the credential.");
            case 429 -> ProblemException.tooMany("service-busy", "The Service is busy.", Duration.ofSeconds(1));
            default -> failed("answered " + status + ": it or its provider failed, or it has no credential to use");
        };
    }
}

package dev.postern.e2e.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;

/** HTTP for callers who expect to lose answers. It searches every answer for secrets. */
final class Client {
    /** {@code status} is 0 if no answer came. */
    record Answer(int status, JsonNode body) {
        String text(String pointer) {
            return body.at(pointer).asText();
        }
    }

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Leaks leaks;

    Client(Leaks leaks) {
        this.leaks = leaks;
    }

    /** {@code rest} is a path below the Team's. */
    Answer asCaptain(Team team, String method, String rest, Map<String, ?> body) {
        return send(method, team.controller().resolve(team.path(rest)), team.captainToken(), body);
    }

    Answer send(String method, URI address, String bearer, Map<String, ?> body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address)
                .timeout(Duration.ofSeconds(90))
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        new ObjectMapper().valueToTree(body).toString()))
                .header("Authorization", "Bearer " + bearer)
                .header("Content-Type", "application/json");
        if (headers.length > 0) {
            request.headers(headers);
        }
        return Unchecked.get(() -> {
            Answer answer = exchange(request.build());
            if (answer.status() == 0 || answer.status() == 429 || answer.status() == 503) {
                Thread.sleep(250);
            }
            return answer;
        });
    }

    private Answer exchange(HttpRequest request) throws InterruptedException {
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            leaks.search("an answer", response.body());
            return new Answer(
                    response.statusCode(),
                    response.body().startsWith("{") ? StrictJson.parse(response.body()) : StrictJson.object());
        } catch (IOException lost) {
            return new Answer(0, StrictJson.object());
        }
    }
}

package dev.postern.e2e.chaos;

import dev.postern.e2e.chaos.Client.Answer;
import dev.postern.e2e.chaos.History.Change;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Service;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** A Captain's changes to credentials, each written down with when it began and ended. */
final class Secrets {
    final Queue<Change> changes = new ConcurrentLinkedQueue<>();

    private final Space space;
    private final Client client;

    Secrets(Space space, Client client) {
        this.space = space;
        this.client = client;
    }

    static String credential(Team team, Assistant assistant) {
        return team.id() + "/" + assistant.id();
    }

    /** The connection has its Assistant's name. */
    boolean connect(Team team, Assistant assistant) {
        return change(
                team,
                assistant,
                value -> client.asCaptain(
                        team,
                        "POST",
                        "/connections",
                        Map.of(
                                "name",
                                assistant.id(),
                                "kind",
                                assistant == Assistant.MINTED ? "client-credentials" : "token",
                                "hosts",
                                List.of("api.example.com"),
                                "values",
                                assistant.values(value))));
    }

    /** Sets a Stored Input, or rotates a connection. */
    boolean replace(Team team, Assistant assistant) {
        if (!assistant.hasConnection()) {
            return change(
                    team,
                    assistant,
                    value -> client.asCaptain(team, "PUT", assistant.inputPath(), Map.of("value", value)));
        }
        return client.asCaptain(team, "GET", "/connections", Map.of())
                .body()
                .path("connections")
                .valueStream()
                .filter(seen -> seen.path("name").asText().equals(assistant.id()))
                .anyMatch(seen -> change(
                        team,
                        assistant,
                        value -> client.asCaptain(
                                team,
                                "PUT",
                                "/connections/" + seen.path("id").asText(),
                                Map.of(
                                        "values",
                                        assistant.values(value),
                                        "expected_generation",
                                        seen.path("generation").asLong()))));
    }

    /** Straight at credential-svc, so that two writers race on one generation. */
    void swap(Team team) {
        URI input = space.url(Service.CREDENTIAL).resolve(team.path(Assistant.LEDGER.inputPath()));
        String bearer = space.token(Service.CONTROLLER);
        long seen = client.send("GET", input.resolve("../stored-inputs"), bearer, Map.of())
                .body()
                .at("/stored_inputs/0/generation")
                .asLong();
        change(
                team,
                Assistant.LEDGER,
                value -> client.send(
                        "PUT",
                        input,
                        bearer,
                        Map.of("host", "api.example.com", "value", value, "expected_generation", seen)));
    }

    void remove(Team team) {
        long began = System.nanoTime();
        note(
                credential(team, Assistant.LEDGER),
                Optional.empty(),
                began,
                client.asCaptain(team, "DELETE", Assistant.LEDGER.inputPath(), Map.of()));
    }

    private boolean change(Team team, Assistant assistant, Function<String, Answer> request) {
        String value = History.CANARY + "-" + UUID.randomUUID();
        long began = System.nanoTime();
        return note(credential(team, assistant), Optional.of(value), began, request.apply(value));
    }

    private boolean note(String credential, Optional<String> value, long began, Answer answer) {
        // A stale generation promises that nothing changed, so that value must never be seen.
        if (answer.status() != 409) {
            changes.add(new Change(
                    credential,
                    value,
                    began,
                    System.nanoTime(),
                    answer.status() == 200,
                    answer.body().path("generation").asLong()));
        }
        return answer.status() == 200;
    }
}

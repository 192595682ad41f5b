package dev.postern.controller.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ConnectionView;
import dev.postern.api.StoredInputListView;
import dev.postern.api.StoredInputView;
import dev.postern.api.UnusedInputView;
import dev.postern.api.Views;
import dev.postern.controller.connection.ConnectionStore;
import dev.postern.controller.install.Install;
import dev.postern.controller.team.TeamWrites;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.StoredValue;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An install's Stored Inputs in credential-svc. The controller can write and list them, and never read one. */
@Singleton
public final class StoredInputs {
    private final Peer credentials;
    private final TeamWrites writes;
    private final Suspensions suspensions;
    private final ConnectionStore connections;

    StoredInputs(Peers peers, TeamWrites writes, Suspensions suspensions, ConnectionStore connections) {
        this.connections = connections;
        this.suspensions = suspensions;
        this.writes = writes;
        this.credentials = peers.named("credential");
    }

    private record Stored(String id, String host, long generation) {
        boolean isUsedBy(Install install) {
            return install.connection(id).isEmpty()
                    && install.policy()
                            .manifest()
                            .storedInput(id)
                            .filter(declared -> declared.host().equals(host))
                            .isPresent();
        }
    }

    /**
     * The generation of each value that is held for the host that this version declares, by id. A connection has a number that
     * stands for its reference instead, so that rotating it leaves an approval good, and binding another does not.
     */
    public Map<String, Long> held(Install install) {
        List<StoredInput> declared = install.policy().manifest().storedInputs();
        Map<String, Long> held = new HashMap<>(
                declared.stream()
                                .allMatch(
                                        input -> install.connection(input.id()).isPresent())
                        ? Map.of()
                        : held(install, stored(install)));
        declared.forEach(input -> install.connection(input.id())
                .ifPresent(reference -> held.put(
                        input.id(),
                        Long.parseLong(
                                Digest.of(reference.getBytes(UTF_8)).hex().substring(0, 12), 16))));
        return held;
    }

    /** The declared {@code stored_inputs}, and the {@code unused_stored_inputs} that only another version could use. */
    public StoredInputListView describe(Install install) {
        List<Stored> stored = stored(install);
        Map<String, Long> held = held(install, stored);
        return StoredInputListView.of(install.policy().manifest().storedInputs().stream()
                        .map(input -> install.connection(input.id())
                                .map(reference -> bound(install, input.id(), reference))
                                .orElseGet(() -> status(input.id(), Optional.ofNullable(held.get(input.id())))))
                        .toList())
                .withUnusedStoredInputs(stored.stream()
                        .filter(value -> !value.isUsedBy(install))
                        .map(value -> new UnusedInputView(value.id(), value.host(), value.generation()))
                        .toList());
    }

    /** Stores a value for the declared host. Every way of setting one comes through here, so each is cleaned alike. */
    public StoredInputView write(Install install, String id, Secret pasted, Optional<Long> expectedGeneration) {
        StoredInput input = install.policy().manifest().storedInput(id).orElseThrow(() -> notFound(install));
        if (install.connection(id).isPresent()) {
            throw new ProblemException(
                    409,
                    "credential-bound",
                    "The connection " + install.narrowing().bindings().name(id).orElseThrow()
                            + " is bound in its place. Rotate that, or install again with --bind " + id
                            + "= to unbind it.");
        }
        StoredValue value = StoredValue.of(input, pasted);
        value.fault().ifPresent(fault -> {
            throw ProblemException.badRequest("The value " + fault + ". Nothing was stored.");
        });
        // A value for another host is listed as missing, so whoever expects none means to replace it.
        Optional<Long> expected = expectedGeneration.map(seen -> seen > 0
                ? seen
                : stored(install).stream()
                        .filter(old -> old.id().equals(id) && !old.isUsedBy(install))
                        .mapToLong(Stored::generation)
                        .findFirst()
                        .orElse(0));
        ObjectNode request = expecting(expected)
                .put("host", input.host())
                .put("value", value.secret().reveal());
        long generation = writes.to(
                        credentials,
                        install.team(),
                        credentials.send(HttpMethod.PUT, path(install) + "/" + input.id(), request))
                .required("generation")
                .asLong();
        suspensions.clear(install.team(), install.assistant(), Optional.of(input.key()));
        return status(id, Optional.of(generation)).withWarnings(Views.unlessEmpty(value.warnings()));
    }

    /** Removes a value that this version declares, or one that an earlier version left. */
    public StoredInputView remove(Install install, String id, Optional<Long> expectedGeneration) {
        if (install.policy().manifest().storedInput(id).isEmpty()
                && stored(install).stream().noneMatch(value -> value.id().equals(id))) {
            throw notFound(install);
        }
        credentials
                .send(HttpMethod.DELETE, path(install) + "/" + id, expecting(expectedGeneration))
                .await()
                .indefinitely();
        suspensions.clear(install.team(), install.assistant(), Optional.of(id));
        return status(id, Optional.empty());
    }

    /** Removes all of an Assistant's values, those that only an earlier version declared included. */
    public void purge(TeamId team, String assistant) {
        credentials
                .send(HttpMethod.DELETE, path(team, assistant), StrictJson.object())
                .await()
                .indefinitely();
    }

    private StoredInputView bound(Install install, String id, String reference) {
        return status(
                        id,
                        connections.all(install.team()).stream()
                                .filter(each -> each.id().equals(reference))
                                .map(ConnectionView::generation)
                                .findFirst())
                .withConnection(install.narrowing().bindings().name(id));
    }

    private static StoredInputView status(String id, Optional<Long> generation) {
        return StoredInputView.of(id, generation.isPresent() ? "stored" : "missing")
                .withGeneration(generation);
    }

    private List<Stored> stored(Install install) {
        return credentials
                .get(path(install))
                .await()
                .indefinitely()
                .required("stored_inputs")
                .valueStream()
                .map(value -> new Stored(
                        value.required("id").asText(),
                        value.required("host").asText(),
                        value.required("generation").asLong()))
                .toList();
    }

    private static Map<String, Long> held(Install install, List<Stored> stored) {
        return stored.stream().filter(value -> value.isUsedBy(install)).collect(toMap(Stored::id, Stored::generation));
    }

    private static ProblemException notFound(Install install) {
        return new ProblemException(
                404,
                "stored-input-not-found",
                "The Assistant declares no such Stored Input; it has "
                        + install.policy().manifest().storedInputs().stream()
                                .map(StoredInput::id)
                                .toList() + ".");
    }

    private static ObjectNode expecting(Optional<Long> generation) {
        ObjectNode request = StrictJson.object();
        generation.ifPresent(number -> request.put("expected_generation", number));
        return request;
    }

    private static String path(Install install) {
        return path(install.team(), install.assistant());
    }

    private static String path(TeamId team, String assistant) {
        return "/v1/teams/" + team + "/assistants/" + assistant + "/stored-inputs";
    }
}

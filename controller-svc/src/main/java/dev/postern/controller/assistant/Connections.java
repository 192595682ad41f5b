package dev.postern.controller.assistant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.ConnectionVerdictView;
import dev.postern.api.ConnectionView;
import dev.postern.controller.connection.ConnectionStore;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Team's connections, with the Assistants that use them. */
@Singleton
public final class Connections {
    private final ConnectionStore store;
    private final Installs installs;

    Connections(ConnectionStore store, Installs installs) {
        this.store = store;
        this.installs = installs;
    }

    public List<ConnectionView> all(TeamId team) {
        List<Install> installed = installs.all(team);
        return store.all(team).stream()
                .map(connection -> connection.withUsedBy(installed.stream()
                        .filter(install ->
                                boundTo(install, connection).findAny().isPresent())
                        .map(Install::assistant)
                        .toList()))
                .toList();
    }

    public ConnectionView create(TeamId team, String name, ConnectionKind kind, List<String> hosts, JsonNode values) {
        return store.create(team, name, kind, hosts, values);
    }

    public ConnectionView rotate(TeamId team, String name, JsonNode values, long generation) {
        ConnectionView connection = require(team, name);
        return store.rotate(team, connection, values, generation).withUsedBy(connection.usedBy());
    }

    /** The result's {@code used_by} are the Assistants that can no longer make calls with it. */
    public ConnectionView remove(TeamId team, String name, long generation) {
        ConnectionView connection = require(team, name);
        return store.remove(team, connection, generation).withUsedBy(connection.usedBy());
    }

    /** A token is placed as an Assistant that uses it would place it, and otherwise as a bearer. */
    public ConnectionVerdictView verify(TeamId team, String name, Optional<String> path) {
        ConnectionView connection = require(team, name);
        return store.verify(
                team,
                connection,
                path,
                installs.all(team).stream()
                        .flatMap(install -> boundTo(install, connection))
                        .filter(input -> !input.pair())
                        .findFirst()
                        .orElseGet(() -> StoredInput.inAuthorization(
                                "value", connection.hosts().get(0), "Bearer", false)));
    }

    public ConnectionView require(TeamId team, String name) {
        return all(team).stream()
                .filter(each -> each.name().equals(name) || each.id().equals(name))
                .findFirst()
                .orElseThrow(
                        () -> new ProblemException(404, "connection-not-found", "The Team has no such connection."));
    }

    private static Stream<StoredInput> boundTo(Install install, ConnectionView connection) {
        return install.policy().manifest().storedInputs().stream()
                .filter(input -> install.connection(input.id()).equals(Optional.of(connection.id())));
    }
}

package dev.postern.cli.client;

import dev.postern.api.ConnectionListView;
import dev.postern.api.ConnectionProbeView;
import dev.postern.api.ConnectionRemovalView;
import dev.postern.api.ConnectionRotationView;
import dev.postern.api.ConnectionVerdictView;
import dev.postern.api.ConnectionView;
import dev.postern.api.NewConnectionView;
import dev.postern.cli.CommandException;
import dev.postern.spec.value.TeamId;
import java.util.Optional;

/** One Team's connections. */
public final class ConnectionClient {
    private final Connection space;
    private final String base;

    ConnectionClient(Connection space, TeamId team) {
        this.space = space;
        this.base = "/v1/teams/" + team + "/connections";
    }

    public ConnectionListView list() throws InterruptedException {
        return space.send(ConnectionListView.class, "GET", base);
    }

    public ConnectionView named(String name) throws InterruptedException {
        return list().connections().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new CommandException(
                        "connection-not-found",
                        "the Team has no such connection; `postern connection list` shows them"));
    }

    public ConnectionView create(NewConnectionView connection) throws InterruptedException {
        return space.send(ConnectionView.class, "POST", base, connection);
    }

    public ConnectionView rotate(ConnectionView seen, ConnectionRotationView rotation) throws InterruptedException {
        return space.send(ConnectionView.class, "PUT", base + "/" + seen.id(), rotation);
    }

    public ConnectionView remove(ConnectionView seen, long generation) throws InterruptedException {
        return space.send(
                ConnectionView.class, "DELETE", base + "/" + seen.id(), new ConnectionRemovalView(generation));
    }

    public ConnectionVerdictView verify(String name, Optional<String> path) throws InterruptedException {
        return space.send(
                ConnectionVerdictView.class, "POST", base + "/" + name + "/verify", new ConnectionProbeView(path));
    }
}

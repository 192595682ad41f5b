package dev.postern.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.EventsView;
import dev.postern.spec.value.TeamId;

/** A Team's place at the event broker. */
public final class EventsClient {
    private final Connection space;
    private final String base;

    EventsClient(Connection space, TeamId team) {
        this.space = space;
        this.base = "/v1/teams/" + team + "/events";
    }

    public EventsView read() throws InterruptedException {
        return space.send(EventsView.class, "GET", base);
    }

    public EventsView connect() throws InterruptedException {
        return space.send(EventsView.class, "POST", base + "/principal");
    }

    public JsonNode disconnect() throws InterruptedException {
        return space.send("DELETE", base + "/principal");
    }

    public JsonNode share(String topic, TeamId reader, boolean shared) throws InterruptedException {
        return space.send(shared ? "PUT" : "DELETE", base + "/shares/" + Connection.encode(topic) + "/" + reader);
    }
}

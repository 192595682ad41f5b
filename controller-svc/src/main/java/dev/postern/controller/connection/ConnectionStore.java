package dev.postern.controller.connection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ConnectionListView;
import dev.postern.api.ConnectionRemovalView;
import dev.postern.api.ConnectionVerdictView;
import dev.postern.api.ConnectionView;
import dev.postern.api.View;
import dev.postern.api.Views;
import dev.postern.controller.driver.ServiceCalls;
import dev.postern.controller.driver.ServicePrincipals;
import dev.postern.controller.driver.SetNotes;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.TeamId;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A Team's connections in credential-svc. The controller can write and list them, and never read one. */
@Singleton
public final class ConnectionStore {
    private static final String SERVICE = "postern-credential";
    private static final Duration PROVIDER_LIMIT = Duration.ofSeconds(30);

    private final Peer credentials;
    private final ServicePrincipals principals;
    private final ServiceCalls calls;
    private final SetNotes notes;

    ConnectionStore(Peers peers, ServicePrincipals principals, ServiceCalls calls, SetNotes notes) {
        this.credentials = peers.named("credential");
        this.principals = principals;
        this.calls = calls;
        this.notes = notes;
    }

    public List<ConnectionView> all(TeamId team) {
        List<ConnectionView> all = Views.read(
                        credentials.get(path(team)).await().indefinitely(), ConnectionListView.class)
                .connections();
        if (all.isEmpty()) {
            return all;
        }
        SetNotes.Notes noted = notes.of(team, SERVICE);
        return all.stream()
                .map(each -> each.withVerdict(noted.verdict(each.id(), each.generation())))
                .toList();
    }

    /** A host may be given as an address. */
    public ConnectionView create(TeamId team, String name, ConnectionKind kind, List<String> hosts, JsonNode values) {
        principals.enrol(team, SERVICE);
        ObjectNode request = StrictJson.object()
                .put("name", name)
                .put("kind", kind.wireName())
                .set("values", values);
        request.set(
                "hosts",
                StrictJson.strings(hosts.stream()
                        .map(host -> host.strip().toLowerCase(Locale.ROOT).replaceAll("^https?://|(:443)?/?$", ""))
                        .distinct()
                        .toList()));
        return send(team, HttpMethod.POST, "", request, ConnectionView.class);
    }

    public ConnectionView rotate(TeamId team, ConnectionView connection, JsonNode values, long generation) {
        return send(
                team,
                HttpMethod.PUT,
                "/" + connection.id(),
                StrictJson.object().put("expected_generation", generation).set("values", values),
                ConnectionView.class);
    }

    public ConnectionView remove(TeamId team, ConnectionView connection, long generation) {
        ConnectionView removed = send(
                team,
                HttpMethod.DELETE,
                "/" + connection.id(),
                new ConnectionRemovalView(generation).toJson(),
                ConnectionView.class);
        notes.forget(team, SERVICE, connection.id());
        return removed;
    }

    public ConnectionVerdictView verify(
            TeamId team, ConnectionView connection, Optional<String> path, StoredInput placement) {
        ObjectNode request = StrictJson.object()
                .put("in_query", placement.slot().location() == StoredInput.Location.QUERY)
                .put("slot", placement.slot().name());
        path.ifPresent(given -> request.put("path", given));
        placement.scheme().ifPresent(scheme -> request.put("scheme", scheme));
        ConnectionVerdictView verdict =
                send(team, HttpMethod.POST, "/" + connection.id() + "/verify", request, ConnectionVerdictView.class);
        if (!verdict.verdict().equals("unchecked")) {
            notes.judged(team, SERVICE, connection.id(), verdict.generation(), verdict.verdict());
        }
        return verdict;
    }

    private <T extends View> T send(TeamId team, HttpMethod method, String rest, JsonNode request, Class<T> type) {
        calls.takeTurn(team);
        try {
            return Views.read(
                    credentials
                            .send(method, path(team) + rest, request, PROVIDER_LIMIT)
                            .await()
                            .indefinitely(),
                    type);
        } catch (ProblemException e) {
            throw e.code().equals("stale-generation")
                    ? new ProblemException(
                            409,
                            e.code(),
                            "This connection was rotated after you looked at it, so nothing was changed. Look again, then decide.")
                    : e;
        }
    }

    private static String path(TeamId team) {
        return "/v1/teams/" + team + "/connections";
    }
}

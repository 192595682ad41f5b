package dev.postern.controller.grant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.IntegrationView;
import dev.postern.api.Views;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.team.Revisions;
import dev.postern.controller.team.TeamWrites;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The OAuth broker in credential-svc. The controller can begin, list and end a grant, and never read its tokens. */
@Singleton
public final class Grants {
    /** A reconnection makes three calls to the provider, of 10 s each. */
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    private final Peer broker;
    private final TeamWrites writes;
    private final AdminAddress admin;

    /** Whose grants they are: an {@code assistant}'s or a {@code service}'s. {@code id} must have been validated. */
    public record Owner(TeamId team, String kind, String id) {
        public static Owner assistant(TeamId team, String id) {
            return new Owner(team, "assistant", id);
        }

        public static Owner service(TeamId team, String id) {
            return new Owner(team, "service", id);
        }

        private String path() {
            return "/v1/teams/" + team + "/grants/" + kind + "/" + id;
        }
    }

    /** A grant as a reviewed manifest or a validated form asks for it. */
    public record Wanted(Owner owner, String id, String adapter, List<String> scopes) {
        public String revision() {
            return Revisions.of(adapter, String.join(" ", scopes));
        }

        private String path() {
            return owner.path() + "/" + id;
        }
    }

    Grants(Peers peers, TeamWrites writes, AdminAddress admin) {
        this.broker = peers.named("credential");
        this.writes = writes;
        this.admin = admin;
    }

    /** {@code missing}, {@code connected}, {@code refresh-required} or {@code reauthorization-required}. */
    public String status(Wanted wanted) {
        return describe(wanted).status();
    }

    /** Every grant that is stored for an owner, each as it was asked for. */
    List<Wanted> stored(Owner owner) {
        try {
            return held(owner).stream()
                    .map(held -> new Wanted(owner, held.id(), held.adapter(), held.scopes()))
                    .toList();
        } catch (ProblemException e) {
            requireNoBroker(e);
            return List.of();
        }
    }

    private List<IntegrationView> held(Owner owner) {
        return broker.get(owner.path())
                .await()
                .indefinitely()
                .required("grants")
                .valueStream()
                .map(held -> Views.read(held, IntegrationView.class))
                .toList();
    }

    public IntegrationView describe(Wanted wanted) {
        Optional<IntegrationView> held = held(wanted.owner()).stream()
                .filter(each -> each.id().equals(wanted.id()))
                .findFirst();
        return IntegrationView.of(
                        wanted.id(),
                        wanted.adapter(),
                        held.map(grant -> statusOf(grant, wanted)).orElse("missing"),
                        wanted.scopes())
                .withRevision(wanted.revision())
                .withGrantedScopes(held.flatMap(IntegrationView::grantedScopes));
    }

    /** Renews the access token if it is about to expire, or with {@code force} in any case. Returns the status. */
    public String refresh(Wanted wanted, boolean force) {
        return statusOf(
                Views.read(send(HttpMethod.POST, wanted.path() + "/refresh", force), IntegrationView.class), wanted);
    }

    /** Returns where to send the browser. */
    public String begin(Wanted wanted, String browser) {
        ObjectNode request = StrictJson.object()
                .put("team", wanted.owner().team().value())
                .put("kind", wanted.owner().kind())
                .put("owner", wanted.owner().id())
                .put("id", wanted.id())
                .put("adapter", wanted.adapter())
                .put("browser", browser)
                .put("redirect_uri", callback(wanted.adapter()))
                .set("scopes", StrictJson.strings(wanted.scopes()));
        return write(wanted.owner().team(), "/v1/oauth/authorizations", request)
                .required("url")
                .asText();
    }

    /** Hands over what came back at an adapter's callback, and returns whose grant it became. */
    public Owner finish(TeamId team, String browser, String adapter, Secret state, Optional<Secret> code) {
        ObjectNode request = StrictJson.object()
                .put("browser", browser)
                .put("redirect_uri", callback(adapter))
                .put("state", state.reveal());
        code.ifPresent(value -> request.put("code", value.reveal()));
        JsonNode grant = write(team, "/v1/oauth/redemptions", request);
        return new Owner(
                team, grant.required("kind").asText(), grant.required("owner").asText());
    }

    /** Returns whether the provider confirmed the revocation. With {@code force} the grant is deleted even if it fails to. */
    public boolean disconnect(Wanted wanted, boolean force) {
        return send(HttpMethod.DELETE, wanted.path(), force).path("revoked").asBoolean(false);
    }

    /** Has the access token renewed before its next use. If that cannot be noted, the next 401 tries again. */
    public void reportRejected(Wanted wanted) {
        broker.send(
                        HttpMethod.POST,
                        wanted.path() + "/refresh",
                        StrictJson.object().put("rejected", true))
                .onFailure(ProblemException.class)
                .recoverWithNull()
                .await()
                .indefinitely();
    }

    /** Removes all of an owner's grants, also an earlier version's. Returns the ids of those not known to be revoked. */
    public List<String> purge(Owner owner) {
        try {
            return broker.send(HttpMethod.DELETE, owner.path(), StrictJson.object(), PATIENCE)
                    .await()
                    .indefinitely()
                    .path("unrevoked")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
        } catch (ProblemException e) {
            requireNoBroker(e);
            return List.of();
        }
    }

    /** A credential-svc whose manifest or release has no broker holds no grant. */
    private static void requireNoBroker(ProblemException problem) {
        if (problem.status() != 404) {
            throw problem;
        }
    }

    /** Each adapter has its own, so that one provider cannot pass its answer off as another's. */
    private String callback(String adapter) {
        return admin.of("/oauth/" + adapter + "/callback");
    }

    private JsonNode send(HttpMethod method, String path, boolean force) {
        return broker.send(method, path, StrictJson.object().put("force", force), PATIENCE)
                .await()
                .indefinitely();
    }

    private JsonNode write(TeamId team, String path, JsonNode request) {
        return writes.to(broker, team, broker.send(HttpMethod.POST, path, request, PATIENCE));
    }

    private static String statusOf(IntegrationView held, Wanted wanted) {
        boolean same = held.adapter().equals(wanted.adapter())
                && Set.copyOf(held.scopes()).equals(Set.copyOf(wanted.scopes()));
        return same ? held.status() : "reauthorization-required";
    }
}

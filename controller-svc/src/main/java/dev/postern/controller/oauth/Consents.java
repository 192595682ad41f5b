package dev.postern.controller.oauth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Admission;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.TeamId;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** An MCP client's request for access, and a Captain's answer to it. */
@Singleton
public final class Consents {
    /** A request whose client and redirect address have been checked. */
    public record Asked(TeamId team, OAuthClient client, String redirectUri, OAuthParameters parameters) {}

    private final OAuthSessions sessions;
    private final OAuthAddresses addresses;
    private final Peer egress;
    private final Admission admission;

    Consents(OAuthSessions sessions, OAuthAddresses addresses, Peers peers, Admission admission) {
        this.sessions = sessions;
        this.addresses = addresses;
        this.egress = peers.named("egress");
        this.admission = admission;
    }

    public TeamId teamOf(OAuthParameters parameters) {
        return addresses
                .teamOf(parameters.get("resource"), parameters.text("scope"))
                .orElseThrow(() -> refusal("does not name an MCP address of this Space"));
    }

    /** A faulty request is shown to the Captain and never redirected, so that nobody can use the Space to lead a browser elsewhere. */
    public Asked check(TeamId team, OAuthParameters parameters) {
        if (!teamOf(parameters).equals(team)) {
            throw refusal("is for another Team");
        }
        if (!parameters.text("response_type").equals("code")
                || !parameters.text("code_challenge_method").equals("S256")
                || !parameters.text("code_challenge").matches("[A-Za-z0-9_-]{43}")) {
            throw refusal("does not ask for an authorization code with PKCE S256");
        }
        String id = parameters.text("client_id");
        OAuthClient client = id.startsWith("https://")
                ? published(team, id)
                : OAuthClient.registered(id)
                        .orElseThrow(() -> refusal("comes from a client that is not registered here"));
        if (!client.redirectsTo(parameters.text("redirect_uri"))) {
            throw refusal("would redirect to an address that the client has not registered");
        }
        return new Asked(team, client, parameters.text("redirect_uri"), parameters);
    }

    /** Returns where to send the browser. */
    public String allow(Asked asked, String agent) {
        return redirect(
                asked,
                "code="
                        + sessions.begin(
                                        asked.team(),
                                        agent,
                                        asked.parameters().text("client_id"),
                                        asked.redirectUri(),
                                        asked.parameters().text("code_challenge"))
                                .reveal());
    }

    public String deny(Asked asked) {
        return redirect(asked, "error=access_denied");
    }

    private String redirect(Asked asked, String answer) {
        return asked.redirectUri() + (asked.redirectUri().contains("?") ? "&" : "?") + answer
                + asked.parameters()
                        .get("state")
                        .map(state -> "&state=" + Percent.encode(state))
                        .orElse("") + "&iss=" + Percent.encode(addresses.issuer());
    }

    /** Only a Captain who is signed in can make the Space fetch a document. */
    private OAuthClient published(TeamId team, String url) {
        admission.endTurn();
        JsonNode fetched = egress.send(
                        HttpMethod.POST,
                        "/v1/client-documents",
                        StrictJson.object().put("team", team.value()).put("url", url),
                        Duration.ofSeconds(15))
                .await()
                .indefinitely();
        if (!fetched.path("delivered").asBoolean()) {
            throw refusal("names a metadata document that cannot be read: "
                    + fetched.path("result").asText());
        }
        JsonNode document = StrictJson.parse(fetched.path("result").asText());
        if (!document.path("client_id").asText().equals(url)) {
            throw refusal("names a metadata document that is another client's");
        }
        return OAuthClient.of(document, Optional.of(url.split("[/?]", -1)[2]));
    }

    private static ProblemException refusal(String fault) {
        return ProblemException.badRequest(
                "This request to connect " + fault + ". Nothing was connected. Start again from the client.");
    }
}

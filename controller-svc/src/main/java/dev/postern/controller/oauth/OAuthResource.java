package dev.postern.controller.oauth;

import static dev.postern.service.access.Caller.VISITOR;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.AdminAddress;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** The <a href="https://modelcontextprotocol.io/specification/2026-07-28/basic/authorization">authorization server of MCP</a>, but for its consent page. */
@Path("/")
public final class OAuthResource {
    private static final int MAX_BYTES = 16_384;
    private static final List<String> GRANTS = List.of("authorization_code", "refresh_token");

    private final OAuthAddresses addresses;
    private final OAuthSessions sessions;
    private final AdminAddress admin;
    private final Exchange exchange;

    OAuthResource(OAuthAddresses addresses, OAuthSessions sessions, AdminAddress admin, Exchange exchange) {
        this.addresses = addresses;
        this.sessions = sessions;
        this.admin = admin;
        this.exchange = exchange;
    }

    @GET
    @Path(".well-known/oauth-protected-resource/v1/teams/{team}/mcp")
    @Endpoint(name = "oauth.discover", callers = VISITOR)
    public JsonNode describeResource(String team, HttpHeaders headers) {
        ObjectNode metadata = StrictJson.object()
                .put(
                        "resource",
                        addresses.base(headers.getHeaderString("Host")) + OAuthAddresses.path(new TeamId(team).value()))
                .put("resource_name", "Postern");
        metadata.putArray("authorization_servers").add(addresses.issuer());
        metadata.putArray("scopes_supported").add(OAuthAddresses.scope(team));
        metadata.putArray("bearer_methods_supported").add("header");
        return metadata;
    }

    @GET
    @Path(".well-known/oauth-authorization-server")
    @Endpoint(name = "oauth.discover", callers = VISITOR)
    public JsonNode describeServer() {
        ObjectNode metadata = StrictJson.object()
                .put("issuer", addresses.issuer())
                .put("authorization_endpoint", admin.of("/authorize"))
                .put("token_endpoint", addresses.issuer() + "/oauth/token")
                .put("registration_endpoint", addresses.issuer() + "/oauth/register")
                .put("client_id_metadata_document_supported", true)
                .put("authorization_response_iss_parameter_supported", true);
        metadata.putArray("response_types_supported").add("code");
        metadata.putArray("code_challenge_methods_supported").add("S256");
        metadata.putArray("token_endpoint_auth_methods_supported").add("none");
        return metadata.set("grant_types_supported", StrictJson.strings(GRANTS));
    }

    @POST
    @Path("oauth/register")
    @Endpoint(name = "oauth.register", callers = VISITOR)
    public Response register(@MaxBytes(MAX_BYTES) InputStream body) throws IOException {
        try {
            ObjectNode client = OAuthClient.of(StrictJson.parse(body.readAllBytes()), Optional.empty())
                    .register()
                    .put("token_endpoint_auth_method", "none");
            client.putArray("response_types").add("code");
            return json(201, client.set("grant_types", StrictJson.strings(GRANTS)));
        } catch (InvalidValueException | MalformedJsonException e) {
            return error("invalid_client_metadata", String.valueOf(e.getMessage()));
        }
    }

    @POST
    @Path("oauth/token")
    @Endpoint(name = "oauth.token", callers = VISITOR, mutates = true)
    public Response token(@MaxBytes(value = MAX_BYTES, json = false) InputStream body) throws IOException {
        try {
            return grant(new OAuthParameters(new String(body.readAllBytes(), UTF_8)));
        } catch (InvalidValueException e) {
            return error("invalid_request", String.valueOf(e.getMessage()));
        }
    }

    private Response grant(OAuthParameters form) {
        Optional<TeamId> audience = addresses.teamOf(form.get("resource"), "");
        if (!GRANTS.contains(form.text("grant_type"))) {
            return error("unsupported_grant_type", "grant_type must be one of " + GRANTS);
        }
        if (form.get("resource").isPresent() && audience.isEmpty()) {
            return error("invalid_target", "resource must be an MCP address of this Space");
        }
        Optional<OAuthSessions.Issued> issued = form.text("grant_type").equals("refresh_token")
                ? sessions.refresh(new Secret(form.text("refresh_token")), form.text("client_id"), audience)
                : sessions.redeem(
                        new Secret(form.text("code")),
                        new Secret(form.text("code_verifier")),
                        form.text("redirect_uri"),
                        form.text("client_id"),
                        audience);
        issued.ifPresent(
                tokens -> exchange.identified(new Caller(Caller.BRAIN, tokens.agent(), Optional.of(tokens.team()))));
        return issued.map(tokens -> json(
                        200,
                        StrictJson.object()
                                .put("access_token", tokens.access().reveal())
                                .put("token_type", "Bearer")
                                .put("expires_in", tokens.lifetime().toSeconds())
                                .put("refresh_token", tokens.refresh().reveal())
                                .put("scope", OAuthAddresses.scope(tokens.team().value()))))
                .orElseGet(
                        () -> error(
                                "invalid_grant",
                                "the code or refresh token is used, has expired or been revoked, or does not fit this request; sign in again"));
    }

    private static Response error(String code, String description) {
        return json(400, StrictJson.object().put("error", code).put("error_description", description));
    }

    private static Response json(int status, JsonNode body) {
        return Response.status(status)
                .type(MediaType.APPLICATION_JSON)
                .header("Cache-Control", "no-store")
                .entity(StrictJson.write(body))
                .build();
    }
}

package dev.postern.credential.set;

import static dev.postern.service.access.Caller.PRINCIPAL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.credential.principal.Principal;
import dev.postern.credential.principal.Principals;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** A Capsule's credential sets. Values go in and never come out, for any caller. */
@Path("/v1/capsules/{capsule}/credentials")
public final class SetResource {
    private final Principals principals;
    private final Lifecycle lifecycle;
    private final SetStore store;
    private final Profiles profiles;
    private final Exchange exchange;

    SetResource(Principals principals, Lifecycle lifecycle, SetStore store, Profiles profiles, Exchange exchange) {
        this.principals = principals;
        this.lifecycle = lifecycle;
        this.store = store;
        this.profiles = profiles;
        this.exchange = exchange;
    }

    @POST
    @Endpoint(name = "credential.create", callers = PRINCIPAL, mutates = true)
    public JsonNode create(String capsule, JsonBody body) {
        Principal principal = principals.authenticate(capsule);
        Members request = body.members("profile_id", "label", "values", "idempotency_key");
        String key = request.text("idempotency_key");
        if (!key.matches("[A-Za-z0-9_-]{16,128}")) {
            throw ProblemException.badRequest("\"idempotency_key\" must be 16 to 128 letters, digits, _ and -");
        }
        SetRow row = lifecycle.create(principal, submission(request), key);
        exchange.about(capsule + "/" + row.key.id());
        return row.meta();
    }

    @GET
    @Endpoint(name = "credential.list", callers = PRINCIPAL)
    public JsonNode list(String capsule) {
        ArrayNode listed = StrictJson.array();
        store.active(principals.authenticate(capsule).capsule()).forEach(row -> listed.add(row.meta()));
        return StrictJson.object().set("credentials", listed);
    }

    @POST
    @Path("{id}/verify")
    @Endpoint(name = "credential.verify", callers = PRINCIPAL)
    public JsonNode verify(String capsule, String id, JsonBody body) {
        Principal principal = principals.authenticate(capsule);
        body.members();
        SetRow row = store.find(Lifecycle.keyOf(principal, ownId(id)))
                .filter(SetRow::isActive)
                .orElseThrow(Principals::notFound);
        JsonNode values = store.open(row);
        return StrictJson.object()
                .put("id", id)
                .put("generation", row.generation)
                .put("verdict", profiles.adapter(row.profileId).accepts(values) ? "valid" : "invalid")
                .put("trace_id", exchange.traceId());
    }

    @PUT
    @Path("{id}")
    @Endpoint(name = "credential.rotate", callers = PRINCIPAL, mutates = true)
    public JsonNode rotate(String capsule, String id, JsonBody body) {
        Principal principal = principals.authenticate(capsule);
        Members request = body.members("profile_id", "label", "values", "expected_generation");
        return lifecycle
                .rotate(principal, ownId(id), submission(request), generation(request))
                .meta();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(name = "credential.remove", callers = PRINCIPAL, mutates = true)
    public JsonNode remove(String capsule, String id, JsonBody body) {
        Principal principal = principals.authenticate(capsule);
        return lifecycle
                .remove(principal, ownId(id), generation(body.members("expected_generation")))
                .meta();
    }

    private Lifecycle.Submission submission(Members request) {
        String label = request.text("label");
        if (!label.matches("(?U)(?!\\s)[^\\x00-\\x1f\\x7f\\p{Cs}]{1,80}(?<!\\s)")) {
            throw ProblemException.badRequest("\"label\" must be 1 to 80 characters, trimmed, with no control");
        }
        JsonNode values = request.object("values");
        ProviderAdapter adapter = profiles.validate(request.text("profile_id"), values);
        return new Lifecycle.Submission(request.text("profile_id"), label, values, Optional.empty(), () -> {
            if (!adapter.accepts(values)) {
                throw new ProblemException(422, "credential-refused", "the provider refused the credential");
            }
        });
    }

    private static long generation(Members request) {
        return request.integer("expected_generation", 1, Long.MAX_VALUE);
    }

    private static String ownId(String id) {
        if (id.startsWith(Lifecycle.CONNECTION)) {
            throw Principals.notFound();
        }
        return id;
    }
}

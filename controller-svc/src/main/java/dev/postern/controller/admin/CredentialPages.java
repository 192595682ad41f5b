package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.driver.DriverResource;
import dev.postern.controller.grant.Grants;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A Team's own credentials at the Space's Services. A form is drawn only once all of it has been validated. */
@Path("/admin/teams/{team}/credentials")
public final class CredentialPages {
    private final Pages pages;
    private final DriverResource drivers;
    private final Grants grants;
    private final Visit visit;

    CredentialPages(Pages pages, DriverResource drivers, Grants grants, Visit visit) {
        this.visit = visit;
        this.pages = pages;
        this.drivers = drivers;
        this.grants = grants;
    }

    @GET
    @Operation(name = "service.list", callers = CAPTAIN)
    public Response list(String team) {
        return pages.show("credentials", (ObjectNode) drivers.list(team));
    }

    @GET
    @Path("{service}")
    @Operation(name = "service.read", callers = CAPTAIN)
    public Response show(String team, String service) {
        ObjectNode data = (ObjectNode) drivers.read(team, service);
        JsonNode form = data.path("credential_form");
        List<String> offered = data.at("/driver/capabilities/operations")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        Stream.of("create", "verify", "rotate", "remove")
                .forEach(verb -> data.put("may_" + verb, offered.contains("credential." + verb)));
        data.put(
                "full",
                form.path("cardinality").asText().equals("one")
                        && !data.path("credentials").isEmpty());
        for (JsonNode element : form.path("profiles")) {
            ObjectNode profile = (ObjectNode) element;
            profile.put("key", Secret.randomToken().reveal());
            if (profile.has("adapter_id")) {
                profile.set("grant", grants.describe(GrantPages.wanted(new TeamId(team), service, profile)));
            }
            data.path("credentials")
                    .valueStream()
                    .filter(set -> set.path("profile_id").equals(profile.path("id")))
                    .forEach(set -> ((ObjectNode) set).set("profile", profile));
        }
        // An id goes into addresses, and a Service may have been written by anyone.
        data.path("credentials")
                .forEach(set -> DriverResource.requireSetId(set.path("id").asText()));
        return pages.show("credentials", "service", data).build();
    }

    @POST
    @Path("{service}/sets")
    @Operation(name = "credential.create", callers = CAPTAIN, mutates = true)
    public JsonNode create(String team, String service, JsonBody body) {
        Form form = new Form(body);
        visit.requireRecentProof();
        drivers.create(team, service, new JsonBody(submission(form).put("idempotency_key", form.text("key"))));
        return pages.next("/credentials/" + service, "set_created");
    }

    @POST
    @Path("{service}/sets/{id}/verify")
    @Operation(name = "credential.verify", callers = CAPTAIN)
    public JsonNode verify(String team, String service, String id) {
        JsonNode answer = drivers.verify(team, service, id, new JsonBody(StrictJson.object()));
        if (!answer.path("verdict").asText().equals("valid")) {
            throw new ProblemException(
                    422, "credential-refused", "The provider refuses this credential. Rotate it or remove it.");
        }
        return pages.next("/credentials/" + service, "set_valid");
    }

    @POST
    @Path("{service}/sets/{id}/rotate")
    @Operation(name = "credential.rotate", callers = CAPTAIN, mutates = true)
    public JsonNode rotate(String team, String service, String id, JsonBody body) {
        Form form = new Form(body);
        visit.requireRecentProof();
        JsonBody request = new JsonBody(submission(form).put("expected_generation", form.generation()));
        explainingStale(team, service, id, form.generation(), () -> drivers.rotate(team, service, id, request));
        return pages.next("/credentials/" + service, "set_rotated");
    }

    @POST
    @Path("{service}/sets/{id}/remove")
    @Operation(name = "credential.remove", callers = CAPTAIN, mutates = true)
    public JsonNode remove(String team, String service, String id, JsonBody body) {
        long shown = new Form(body).generation();
        JsonBody request = new JsonBody(StrictJson.object().put("expected_generation", shown));
        explainingStale(team, service, id, shown, () -> drivers.remove(team, service, id, request));
        return pages.next("/credentials/" + service, "set_removed");
    }

    /** A Service's 409 and 404 have several causes, so its list is read to tell whether this was the one. */
    private void explainingStale(String team, String service, String id, long shown, Runnable change) {
        try {
            change.run();
        } catch (ProblemException e) {
            if (e.status() != 409 && e.status() != 404) {
                throw e;
            }
            Optional<Long> now = drivers.read(team, service)
                    .path("credentials")
                    .valueStream()
                    .filter(set -> set.path("id").asText().equals(id))
                    .map(set -> set.path("generation").asLong())
                    .findFirst();
            if (now.equals(Optional.of(shown))) {
                throw e;
            }
            throw new ProblemException(
                    409,
                    "stale-generation",
                    now.map(generation -> "This credential was rotated after you opened the page: you saw generation "
                                            + shown + ", and it is now at " + generation + ".")
                                    .orElse("This credential was removed after you opened the page.")
                            + " Nothing was changed. Reload the page, then decide again.");
        }
    }

    /** A pasted value loses the white space around it, unless the page marked it as one where that can matter. */
    private static ObjectNode submission(Form form) {
        ObjectNode request = StrictJson.object()
                .put("profile_id", form.text("profile"))
                .put("label", form.text("label").strip());
        ObjectNode values = request.putObject("values");
        for (String field : form.all("field")) {
            form.optional("value." + field)
                    .map(value -> form.all("verbatim").contains(field) ? value : value.strip())
                    .ifPresent(value -> values.put(field, value));
        }
        return request;
    }
}

package dev.postern.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.net.URI;

/**
 * A Space's public API under one token: Teams and their Assistants here, and the rest through clients such as
 * {@link #operations}. A problem from the Space becomes a {@link CommandException}.
 */
public final class SpaceClient {
    private final Connection space;

    public SpaceClient(URI url, Secret token) {
        this.space = new Connection(url, token);
    }

    public OperationClient operations(TeamId team) {
        return new OperationClient(space, team);
    }

    public AccessClient access(TeamId team) {
        return new AccessClient(space, team);
    }

    public EventsClient events(TeamId team) {
        return new EventsClient(space, team);
    }

    public AuditClient audit() {
        return new AuditClient(space);
    }

    public CredentialClient credentials(TeamId team, String service) {
        return new CredentialClient(space, drivers(team) + "/" + service);
    }

    /** Each Service that the operator lists, with its metadata or why it has none. */
    public JsonNode services(TeamId team) throws InterruptedException {
        return space.send("GET", drivers(team));
    }

    /** Reseals for a few seconds, and returns how many records each key then seals. */
    public JsonNode reseal() throws InterruptedException {
        return space.send("POST", "/v1/keys/reseal");
    }

    /** The Admin's address, and a link for each Team that has no passkey. */
    public JsonNode enrolments() throws InterruptedException {
        return space.send("POST", "/v1/enrolments");
    }

    public JsonNode deleteTeam(TeamId team) throws InterruptedException {
        return space.send("DELETE", "/v1/teams/" + team);
    }

    public JsonNode createTeam(TeamId team) throws InterruptedException {
        return space.send("POST", "/v1/teams", StrictJson.object().put("team", team.value()));
    }

    /** Builds the source in the Space and returns the review. Nothing is installed yet. */
    public JsonNode upload(TeamId team, SourcePackage source) throws InterruptedException {
        return space.send("POST", artifacts(team), SourcePackage.MEDIA_TYPE, source.bytes());
    }

    /** The same for a snapshot, which the Space builds again. */
    public JsonNode upload(TeamId team, Submission submission) throws InterruptedException {
        return space.send("POST", artifacts(team), Submission.MEDIA_TYPE, submission.bytes());
    }

    /** The review with its {@code plan}: what installing it under the limits {@code asked} would change. */
    public JsonNode plan(TeamId team, JsonNode review, Narrowing.Change asked) throws InterruptedException {
        return space.send(
                "POST", assistant(team, review) + "/plan", asked.toJson().set("digest", review.required("digest")));
    }

    public JsonNode planRollBack(TeamId team, String assistant) throws InterruptedException {
        return space.send(
                "POST",
                assistant(team, assistant) + "/plan",
                StrictJson.object().put("rollback", true));
    }

    /** Applies exactly what {@link #plan} returned, or nothing if the install has changed since. */
    public JsonNode install(TeamId team, JsonNode planned) throws InterruptedException {
        ObjectNode body = Narrowing.Change.to(Narrowing.fromJson(planned.requiredAt("/plan/narrowing")))
                .toJson();
        body.set("digest", planned.required("digest"));
        return space.send("PUT", assistant(team, planned), body.setAll(basisOf(planned)));
    }

    public JsonNode resume(TeamId team, String assistant) throws InterruptedException {
        return space.send("POST", assistant(team, assistant) + "/resume");
    }

    public JsonNode assistants(TeamId team) throws InterruptedException {
        return space.send("GET", "/v1/teams/" + team + "/assistants");
    }

    /** Applies exactly what {@link #planRollBack} returned, or nothing if the install has changed since. */
    public JsonNode rollBack(TeamId team, JsonNode planned) throws InterruptedException {
        return space.send("POST", assistant(team, planned) + "/rollback", basisOf(planned));
    }

    public JsonNode uninstall(TeamId team, String assistant) throws InterruptedException {
        return space.send("DELETE", assistant(team, assistant));
    }

    public JsonNode setSecret(TeamId team, String assistant, String id, Secret value) throws InterruptedException {
        return space.send(
                "PUT",
                assistant(team, assistant) + "/stored-inputs/" + id,
                StrictJson.object().put("value", value.reveal()));
    }

    public JsonNode removeSecret(TeamId team, String assistant, String id) throws InterruptedException {
        return space.send("DELETE", assistant(team, assistant) + "/stored-inputs/" + id, StrictJson.object());
    }

    private static String drivers(TeamId team) {
        return "/v1/capsules/" + team + "/drivers";
    }

    private static String artifacts(TeamId team) {
        return "/v1/teams/" + team + "/artifacts";
    }

    private static String assistant(TeamId team, String assistant) {
        return "/v1/teams/" + team + "/assistants/" + assistant;
    }

    private static String assistant(TeamId team, JsonNode review) {
        return assistant(team, review.requiredAt("/assistant/id").asText());
    }

    private static ObjectNode basisOf(JsonNode planned) {
        return StrictJson.object().set("expected_revision", planned.requiredAt("/plan/revision"));
    }
}

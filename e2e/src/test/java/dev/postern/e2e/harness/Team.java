package dev.postern.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.source.SourcePackage;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;

/** A Team as its Captain and its Brain see it, through the controller at {@code controller}. */
public record Team(URI controller, String id, String captainToken, String brainToken) {
    public static Team create(URI controller, String operatorToken, String id) {
        JsonPath created = Space.request(controller, operatorToken)
                .body(Map.of("team", id))
                .post("/v1/teams")
                .then()
                .log()
                .ifValidationFails()
                .statusCode(201)
                .extract()
                .jsonPath();
        return new Team(controller, id, created.getString("captain_token"), created.getString("brain_token"));
    }

    /** The same Team through another replica of the controller. */
    public Team at(URI replica) {
        return new Team(replica, id, captainToken, brainToken);
    }

    /** The same Team, with a new token of this name as its Brain's. */
    public Team withAgent(String name) {
        return new Team(controller, id, captainToken, token("brain", name));
    }

    public String token(String role, String name) {
        return captain()
                .body(Map.of("role", role, "name", name))
                .post(path("/tokens"))
                .then()
                .log()
                .ifValidationFails()
                .statusCode(201)
                .extract()
                .path("token");
    }

    /** Adds a rule, given as JSON with single quotes, and returns its id. */
    public String rule(String json) {
        return succeed(captain().body(json.replace('\'', '"')).post(path("/rules")))
                .getString("added.id");
    }

    /** A request with the Captain's token; paths start at the root, as {@link #path} gives them. */
    public RequestSpecification captain() {
        return Space.request(controller, captainToken);
    }

    public RequestSpecification brain() {
        return Space.request(controller, brainToken);
    }

    /** {@code path("/actions")} is {@code /v1/teams/<id>/actions}. */
    public String path(String rest) {
        return "/v1/teams/" + id + rest;
    }

    /** Uploads a project for review, whatever the answer. */
    public Response upload(Path project) {
        return captain()
                .contentType(SourcePackage.MEDIA_TYPE)
                .body(SourcePackage.collect(project).bytes())
                .post(path("/artifacts"));
    }

    /** Uploads and admits a project, and returns its digest. */
    public String install(Path project) {
        return install(project, Narrowing.NONE);
    }

    public String admit(Response reviewed) {
        return admit(built(reviewed), Narrowing.NONE);
    }

    private String install(Path project, Narrowing narrowing) {
        return admit(BuiltArtifacts.of(this, project, () -> built(upload(project))), narrowing);
    }

    private static BuiltArtifacts.Built built(Response reviewed) {
        JsonPath review = succeed(reviewed);
        return new BuiltArtifacts.Built(review.getString("assistant.id"), review.getString("digest"));
    }

    private String admit(BuiltArtifacts.Built built, Narrowing narrowing) {
        succeed(captain()
                .body(narrowing.toJson().put("digest", built.digest()).toString())
                .put(path("/assistants/" + built.assistant())));
        return built.digest();
    }

    public String install(Fixture assistant) {
        return install(assistant.write());
    }

    public String install(Fixture assistant, Narrowing narrowing) {
        return install(assistant.write(), narrowing);
    }

    public void setSecret(String assistant, String storedInput, String value) {
        succeed(captain()
                .body(Map.of("value", value))
                .put(path("/assistants/" + assistant + "/stored-inputs/" + storedInput)));
    }

    /** Invokes an Action as the Brain, whatever the answer. */
    public Response invoke(String assistant, String action, Map<String, ?> input) {
        return brain().body(Map.of("input", input)).post(actionPath(assistant, action));
    }

    /** The same with the input as JSON text, which is sent unchanged. */
    public Response invoke(String assistant, String action, String inputJson) {
        return brain().body("{\"input\":" + inputJson + "}").post(actionPath(assistant, action));
    }

    /** Answers, as the Captain, the request that a waiting operation shows. */
    public Response answer(Response waiting, Object value) {
        // Parsed anew, since racing callers share the response and its own parser is not thread-safe.
        JsonPath operation = new JsonPath(waiting.asString());
        assertThat(operation.getString("status")).as(waiting.asString()).isEqualTo("waiting");
        return captain().body(Map.of("value", value)).post(path("/requests/" + operation.getString("request.id")));
    }

    public Response invokeWithKey(String key, String assistant, String action, Map<String, ?> input) {
        return brain().header("Idempotency-Key", key)
                .body(Map.of("input", input))
                .post(actionPath(assistant, action));
    }

    /** Uploads a file as the Brain; {@code name} is percent-encoded. */
    public Response uploadFile(String name, byte[] content) {
        return brain().contentType("application/octet-stream").body(content).post(path("/files?name=" + name));
    }

    public Response operation(String operationId) {
        return captain().get(path("/operations/" + operationId));
    }

    private String actionPath(String assistant, String action) {
        return path("/assistants/" + assistant + "/actions/" + action);
    }

    private static JsonPath succeed(Response response) {
        if (response.statusCode() != 200) {
            throw new AssertionError("set-up got " + response.statusCode() + ": " + response.asString());
        }
        return response.jsonPath();
    }
}

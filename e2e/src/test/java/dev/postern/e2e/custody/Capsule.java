package dev.postern.e2e.custody;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;

import dev.postern.e2e.harness.Space;
import dev.postern.spec.value.Secret;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URI;
import java.util.Map;
import java.util.UUID;

/** A Capsule that talks to credential-svc directly, with its principal token. */
record Capsule(URI service, String id, String token) {
    static final String PROFILE = "s3-access-key";

    static Capsule provision(Space space) {
        Capsule capsule = new Capsule(
                space.url(CREDENTIAL), space.newTeamId(), Secret.randomToken().reveal());
        capsule.provisionIn(space).then().statusCode(200);
        return capsule;
    }

    Response provisionIn(Space space) {
        return space.internal(CONTROLLER, CREDENTIAL)
                .body(Map.of("capsule_id", id, "principal_token", token))
                .post("/v1/capsules/provision");
    }

    /** Retires or finalizes it. */
    Response end(Space space, String verb) {
        return space.internal(CONTROLLER, CREDENTIAL)
                .body(Map.of("capsule_id", id))
                .post("/v1/capsules/" + verb);
    }

    Capsule at(URI replica) {
        return new Capsule(replica, id, token);
    }

    RequestSpecification request() {
        return Space.request(service, token);
    }

    String path(String rest) {
        return "/v1/capsules/" + id + rest;
    }

    Response create(Map<String, String> values) {
        return create(values, UUID.randomUUID().toString());
    }

    Response create(Map<String, String> values, String key) {
        return request()
                .body(Map.of("profile_id", PROFILE, "label", "Mine", "values", values, "idempotency_key", key))
                .post(path("/credentials"));
    }

    Response list() {
        return request().get(path("/credentials"));
    }

    Response verify(String set) {
        return request().body("{}").post(path("/credentials/" + set + "/verify"));
    }

    Response rotate(String set, Map<String, String> values, int generation) {
        return request()
                .body(Map.of(
                        "profile_id", PROFILE, "label", "Next", "values", values, "expected_generation", generation))
                .put(path("/credentials/" + set));
    }

    Response remove(String set, int generation) {
        return request().body(Map.of("expected_generation", generation)).delete(path("/credentials/" + set));
    }

    Response upload(String name, byte[] content) {
        return request()
                .contentType("application/octet-stream")
                .header("X-R2-Filename", name)
                .body(content)
                .post(path("/r2/upload"));
    }

    Response objects(String routeAndQuery) {
        return request().get(path("/r2/" + routeAndQuery));
    }
}

package dev.postern.controller.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.net.http.HttpRequest;

/** One listed operation of a Service, about to be called as a Team. */
record ServiceCall(Driver driver, TeamId team, Secret principal) {
    JsonNode call(String method, String path, JsonNode body) {
        return driver.client().call(method, own(path), principal, body);
    }

    JsonNode call(HttpRequest.Builder request) {
        return driver.client().json(driver.client().send(request));
    }

    HttpRequest.Builder request(String path) {
        return driver.client().request(own(path), principal);
    }

    /** Only the members that the interface defines, so that a careless Service cannot pass a value on. */
    static ObjectNode only(JsonNode answer, String... members) {
        ObjectNode kept = StrictJson.object();
        for (String member : members) {
            answer.optional(member).filter(JsonNode::isValueNode).ifPresent(value -> kept.set(member, value));
        }
        return kept;
    }

    private String own(String path) {
        return "/v1/capsules/" + team + path;
    }
}

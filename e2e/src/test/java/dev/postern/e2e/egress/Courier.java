package dev.postern.e2e.egress;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * An Assistant, installed for a Team of its own, whose Actions write the frames that their input holds straight to
 * the channel. No check of the SDK's stands between a test and the services.
 */
record Courier(Team team, String digest) {
    static final String ID = "courier";
    static final String KEY = "salt-42";
    static final String APP = "app é/7+7~";
    static final String OTHER = "other-host-canary";
    /** HMAC-SHA256 of {@link #KEY} under the value of {@code proof}. */
    static final String SIGNATURE = "57afb0198acec944d05656cae963b4b5df2342d1ad2efa1b4980009bdae994f3";

    private static final String CHANNEL = """
            import json
            import os
            import sys
            from typing import TypedDict


            class Replies(TypedDict):
                replies: list[str]


            def deliver(frames: list[str]) -> Replies:
                replies = []
                for frame in frames:
                    sys.__stdout__.write(frame + "\\n")
                    sys.__stdout__.flush()
                    if json.loads(frame)["type"] != "fetch":
                        os._exit(0)
                    reply = json.loads(sys.stdin.readline())
                    if len(reply.get("body", "")) > 100_000:
                        reply["body"] = len(reply["body"])
                    replies.append(json.dumps(reply))
                return {"replies": replies}
            """;

    private static final Fixture PROJECT = Fixture.named(
                    ID, "api.example.com", "other.example.com", Space.WRONG_NAME_HOST)
            .storedInput("key", "api.example.com", """
                    header = "Authorization"
                    scheme = "Bearer"
                    routes = [
                      {method = "GET", path = "/notes/*"}, {method = "HEAD", path = "/notes/*"},
                      {method = "POST", path = "/notes/*"}, {method = "PUT", path = "/notes/*"},
                      {method = "PATCH", path = "/notes/*"}, {method = "DELETE", path = "/notes/*"},
                      {method = "POST", path = "/graphql"},
                      {method = "GET", path = "/rpc", query = [{name = "op", values = ["list"]}]},
                    ]""")
            .storedInput("app", "api.example.com", """
                    query = "App_Id"
                    routes = [{method = "GET", path = "/notes/7"}]""")
            .storedInput("proof", "api.example.com", """
                    query = "proof"
                    hmac = "key"
                    routes = [{method = "GET", path = "/notes/*"}]""")
            .storedInput("other", "other.example.com", """
                    header = "X-Key"
                    routes = [{method = "GET", path = "/*"}]""")
            .file("lib/channel.py", CHANNEL)
            .action("bare", source(""))
            .action("send", source(holding("'key'")))
            .action("read", source(holding("'key'") + ", effect='read_only'"))
            .action("all", source(holding("'app', 'key', 'other', 'proof'")))
            .action("guarded", source("human_requests=['approval']"));

    /** Installs the Assistant and sets all of its Stored Inputs. */
    static Courier install(Space space) {
        return install(space, Narrowing.NONE);
    }

    static Courier install(Space space, Narrowing narrowing) {
        Team team = space.newTeam();
        Courier courier = new Courier(team, team.install(PROJECT, narrowing));
        Map.of("key", KEY, "app", APP, "proof", "pepper", "other", OTHER).forEach(courier::set);
        return courier;
    }

    void set(String storedInput, String value) {
        team.setSecret(ID, storedInput, value);
    }

    void remove(String storedInput) {
        team.captain()
                .delete(team.path("/assistants/" + ID + "/stored-inputs/" + storedInput))
                .then()
                .statusCode(200);
    }

    /** Has an Action write these frames, whatever comes of it. */
    Response invoke(String action, JsonNode... frames) {
        return team.invoke(
                ID, action, Map.of("frames", Stream.of(frames).map(Frames::text).toList()));
    }

    /** Has an Action make these calls and complete. */
    List<Call> call(String action, JsonNode... frames) {
        Response response = invoke(action, frames);
        assertThat(response.statusCode()).as(response::asString).isEqualTo(200);
        return Call.allOf(StrictJson.parse(response.asByteArray()));
    }

    /** What the controller would send to egress-svc for the first call of the Action {@code send}. */
    ObjectNode relayRequest(JsonNode frame, int remainingMillis) {
        AttemptContext grant = new AttemptContext(
                new TeamId(team.id()),
                new Digest(digest),
                "send",
                UUID.randomUUID().toString(),
                false,
                Narrowing.NONE,
                List.of("key"));
        ObjectNode request = StrictJson.object().put("ordinal", 1).put("remaining_ms", remainingMillis);
        return request.setAll(Map.of("grant", grant.toJson(), "frame", frame));
    }

    private static String holding(String storedInputs) {
        return "human_requests=['input:password'], stored_inputs=[" + storedInputs + "]";
    }

    private static String source(String declarations) {
        return """
                from shimpz import action

                from lib.channel import Replies, deliver


                @action(description="Write frames.", %s)
                async def run(frames: list[str]) -> Replies:
                    return deliver(frames)
                """.formatted(declarations);
    }
}

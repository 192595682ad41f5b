package dev.postern.e2e.monitoring;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static dev.postern.local.Service.EGRESS;
import static io.restassured.RestAssured.get;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One traced write, with a canary in every place that a caller or an Action can write to. */
@UsesSpace
class TelemetryTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String CANARY = "telemetry-canary";

    private static Space space;

    @BeforeAll
    static void invoke(Space shared) {
        space = shared;
        space.provider().reset();
        Team team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", CANARY + "-secret");
        team.brain()
                .get(team.path("/operations/" + CANARY + "?" + CANARY))
                .then()
                .statusCode(404);
        team.brain()
                .header("traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01")
                .header("tracestate", "vendor=" + CANARY)
                .body(Map.of("input", Map.of("note", CANARY)))
                .post(team.path("/assistants/desk/actions/write-note"))
                .then()
                .statusCode(200);
    }

    @Test
    void trace_ofOneCall_crossesAllFourServices_andStopsAtTheProvider() {
        String id = new String(HexFormat.of().parseHex(TRACE), ISO_8859_1);

        List<String> batches = Eventually.get(
                () -> space.collector().batches().stream()
                        .filter(batch -> batch.contains(id))
                        .toList(),
                found -> Stream.of("action.invoke", "policy.read", "call.relay", "input.open")
                        .allMatch(name -> found.stream().anyMatch(batch -> batch.contains(name))));

        for (Service service : Service.values()) {
            assertThat(batches).as(service.module()).anyMatch(batch -> batch.contains(service.module()));
        }
        assertThat(space.collector().batches()).noneMatch(batch -> batch.contains(CANARY));
        assertThat(space.audit(EGRESS)).contains(TRACE);
        assertThat(space.provider().requests())
                .hasSize(2)
                .allMatch(request -> request.header("traceparent").isEmpty());
    }

    @Test
    void metrics_countByOperation_andHoldNothingThatACallerWrote() {
        assertThat(metrics(CONTROLLER))
                .contains(
                        "postern_requests_seconds_count{operation=\"action.invoke\",status=\"200\"",
                        "postern_operations_total{status=\"completed\"",
                        "postern_operations_running");
        assertThat(metrics(EGRESS)).contains("postern_provider_calls_total{outcome=\"answered\"");
        assertThat(metrics(CONTRACT)).contains("operation=\"artifact.build\"");
        assertThat(metrics(CREDENTIAL)).contains("operation=\"input.open\"");
        assertThat(Stream.of(Service.values()).map(TelemetryTest::metrics))
                .allSatisfy(text ->
                        assertThat(text).contains("jvm_memory_used_bytes").doesNotContain(CANARY, "team_"));
    }

    @Test
    void metrics_areNotOnThePublicPort() {
        get(space.url(CONTROLLER).resolve("/metrics")).then().statusCode(404);
    }

    private static String metrics(Service service) {
        return get(space.discoveryUrl(service).resolve("/metrics"))
                .then()
                .statusCode(200)
                .extract()
                .asString();
    }
}

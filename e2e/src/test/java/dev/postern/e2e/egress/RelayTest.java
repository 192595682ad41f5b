package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Frames.OTHER_API;
import static dev.postern.e2e.egress.Frames.fetch;
import static dev.postern.e2e.egress.Frames.get;
import static dev.postern.e2e.egress.Frames.withBody;
import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.EGRESS;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.e2e.harness.Space;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What only egress-svc's own interface and settings can show. The test stands in for the controller. */
class RelayTest extends EgressSuite {
    private static final int AMPLE_MS = 60_000;

    RelayTest(Space space) {
        super(space);
    }

    @Test
    void call_withNoTimeLeft_isUnavailable() {
        assertThat(relay(space.url(EGRESS), courier.relayRequest(get("/notes/7"), 0))
                        .summary())
                .startsWith("unavailable: the attempt's deadline passed");
        assertThat(provider.requests()).isEmpty();
    }

    @Test
    void grant_cannotNameAnotherTeamsArtifactOrAnUndeclaredValue() {
        ObjectNode foreign = courier.relayRequest(get("/notes/7"), AMPLE_MS);
        foreign.withObjectProperty("grant").put("team", space.newTeamId());
        ObjectNode widened = courier.relayRequest(fetch("GET", OTHER_API + "/a"), AMPLE_MS);
        widened.withObjectProperty("grant").withArrayProperty("held").add("other");

        assertThat(relay(space.url(EGRESS), foreign).summary()).startsWith("unavailable: the policy could not be read");
        assertThat(relay(space.url(EGRESS), widened).outcome()).isEqualTo("answered");
        assertThat(provider.requests())
                .singleElement()
                .matches(request -> request.header("x-key").isEmpty());
    }

    @Test
    void audit_recordsEachCallAndNoneOfItsText() {
        String operation = courier.invoke(
                        "send", withBody("POST", "/notes/zebra?zebra", "zebra"), get("/zebra", "Zebra", "zebra"))
                .path("operation_id");

        List<JsonNode> records = audited(operation);

        assertThat(records)
                .extracting(record -> Frames.text(((ObjectNode) record.deepCopy())
                        .retain(
                                "result",
                                "ordinal",
                                "method",
                                "host",
                                "credentials",
                                "status",
                                "request_bytes",
                                "response_bytes")))
                .containsExactly("""
                        {"result":"attempt","ordinal":1,"method":"POST","host":"api.example.com","credentials":["key"]}""", """
                        {"result":"ok","ordinal":1,"method":"POST","host":"api.example.com","request_bytes":5,\
                        "response_bytes":11,"status":200}""", """
                        {"result":"denied","ordinal":2,"method":"GET","host":"api.example.com","request_bytes":0,\
                        "response_bytes":0}""");
        assertThat(records.get(1).has("duration_ms")).isTrue();
        assertThat(records.toString()).doesNotContainIgnoringCase("zebra").doesNotContain(Courier.KEY);
    }

    @Test
    void audit_thatCannotBeWritten_sendsNothing() {
        try (ServiceProcess egress = space.startReplica(EGRESS, Map.of("postern.service.audit-file", "/dev/full"))) {
            for (String target : List.of("/notes/7", "/refused")) {
                post(egress.url(), courier.relayRequest(get(target), AMPLE_MS))
                        .then()
                        .statusCode(503)
                        .body("code", equalTo("audit-unavailable"));
            }
        }
        assertThat(provider.requests()).isEmpty();
    }

    @Test
    void controller_hangingUp_closesTheProviderConnectionAndFreesTheCallsRoom() throws Exception {
        Drip drip = new Drip();
        provider.on("/notes/drip", drip);
        ObjectNode abandoned = courier.relayRequest(get("/notes/drip"), AMPLE_MS);

        try (ServiceProcess egress = space.startReplica(EGRESS, Map.of("postern.egress.max-calls", "1"))) {
            try (Socket controller =
                    new Socket(egress.url().getHost(), egress.url().getPort())) {
                write(controller, abandoned);
                drip.awaitStart();

                assertThat(relay(egress.url(), courier.relayRequest(get("/notes/queued"), 300))
                                .summary())
                        .startsWith("unavailable: the attempt's deadline passed before egress-svc had room");
            }
            drip.awaitCut();

            assertThat(relay(egress.url(), courier.relayRequest(get("/notes/7"), AMPLE_MS))
                            .outcome())
                    .isEqualTo("answered");
        }
        assertThat(provider.requests("/notes/queued")).isEmpty();
        assertThat(audited(abandoned.path("grant").path("operation_id").asText()))
                .last()
                .extracting(record -> record.path("outcome").asText() + ": "
                        + record.path("msg").asText())
                .isEqualTo("failed: the controller hung up before the response was complete");
    }

    @Test
    void proxy_carriesTheConnectionOrTheCallIsUnavailable() throws IOException {
        try (Tunnel proxy = new Tunnel(provider.port());
                ServiceProcess egress = space.startReplica(EGRESS, Map.of("postern.egress.proxy", proxy.url()))) {
            assertThat(relay(egress.url(), courier.relayRequest(get("/notes/7"), AMPLE_MS))
                            .outcome())
                    .isEqualTo("answered");
            assertThat(proxy.requestLines()).containsExactly("CONNECT 127.0.0.1:" + provider.port() + " HTTP/1.1");
            assertThat(relay(
                                    egress.url(),
                                    courier.relayRequest(fetch("GET", "https://" + Space.WRONG_NAME_HOST), AMPLE_MS))
                            .summary())
                    .startsWith("unavailable: the provider's certificate");

            proxy.deny();

            assertThat(relay(egress.url(), courier.relayRequest(fetch("GET", OTHER_API), AMPLE_MS))
                            .summary())
                    .startsWith("unavailable: the outbound proxy");
        }
        assertThat(provider.requests()).hasSize(1);
    }

    private Response post(URI egress, JsonNode request) {
        return Space.request(egress, space.token(CONTROLLER))
                .body(Frames.text(request))
                .post("/v1/calls");
    }

    private Call relay(URI egress, JsonNode request) {
        JsonNode report = StrictJson.parse(
                post(egress, request).then().statusCode(200).extract().asString());
        return Call.of(report, report.path("reply"));
    }

    private void write(Socket socket, JsonNode request) throws IOException {
        String body = Frames.text(request);
        String head = "POST /v1/calls HTTP/1.1\r\nHost: egress\r\nContent-Type: application/json\r\n"
                + "Authorization: Bearer " + space.token(CONTROLLER) + "\r\nContent-Length: " + body.length();
        socket.getOutputStream().write((head + "\r\n\r\n" + body).getBytes(US_ASCII));
    }

    private List<JsonNode> audited(String operationId) {
        return space.allLogs()
                .lines()
                .filter(line -> line.contains(operationId) && line.contains("\"call.relay\""))
                .map(StrictJson::parse)
                .toList();
    }
}

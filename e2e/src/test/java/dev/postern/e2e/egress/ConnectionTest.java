package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Frames.API;
import static dev.postern.e2e.egress.Frames.OTHER_API;
import static dev.postern.e2e.egress.Frames.fetch;
import static dev.postern.e2e.egress.Frames.get;
import static dev.postern.e2e.egress.Frames.withBody;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** TLS, pooling, time limits, and sending at most once. */
class ConnectionTest extends EgressSuite {
    ConnectionTest(Space space) {
        super(space);
    }

    @Test
    void connection_isReusedAcrossAttemptsButNotAcrossHostsOrTeams() {
        check("send", answered(get("/notes/1")), answered(withBody("POST", "/notes/2", "{}")));
        check("send", answered(get("/notes/3")), answered(fetch("GET", OTHER_API)));
        check(Courier.install(space), "send", answered(get("/notes/5")));

        List<Integer> connections = connections();
        assertThat(connections.subList(0, 3)).containsOnly(connections.get(0));
        assertThat(connections.subList(2, 5)).doesNotHaveDuplicates();
        assertThat(provider.requests())
                .allSatisfy(request -> assertThat(request.header("host")).hasValue(request.serverName()));
    }

    @Test
    void connection_thatMayBeOutOfStep_isNotReused() {
        check("send", answered(withBody("GET", "/notes/1", "GET /admin HTTP/1.1\r\nX: ")), answered(get("/notes/3")));

        assertThat(connections()).doesNotHaveDuplicates();
    }

    @Test
    void certificate_forAnotherName_isUnavailable() {
        check(
                "bare",
                answered(get("/")),
                new Row(fetch("POST", "https://" + Space.WRONG_NAME_HOST), "unavailable", "certificate"));
    }

    @Test
    void certificate_fromAnUntrustedAuthority_isUnavailable() throws Exception {
        provider.present(new ThrowawayAuthority().serverContext(Space.HOSTS));

        check(Courier.install(space), "send", new Row(get("/notes/7"), "unavailable", "certificate"));
    }

    @Test
    void drippingBody_isCutAtTheCallsTimeout() throws InterruptedException {
        Drip drip = new Drip();
        provider.on("/notes/drip", drip);

        check(
                "send",
                failed(get("/notes/drip").put("timeout_ms", 500), "timeout_ms passed"),
                answered(get("/notes/7")));

        drip.awaitCut();
    }

    @Test
    void drippingBody_isCutAtTheAttemptsDeadlineWhateverTheTimeout() throws InterruptedException {
        Drip drip = new Drip();
        provider.on("/notes/drip", drip);

        courier.invoke("send", get("/notes/drip").put("timeout_ms", 30_000))
                .then()
                .statusCode(504)
                .body("code", equalTo("assistant-timeout"))
                .body("calls.outcome", contains("failed"));

        drip.awaitCut();
    }

    @ParameterizedTest
    @CsvSource({"POST, /graphql, uncertain", "PUT, /notes/lost, uncertain"})
    void write_whoseReusedConnectionIsDropped_isNeverRepeated(String method, String path, String outcome) {
        provider.on(path, Reply.hangUp());

        courier.invoke(
                        "send",
                        get("/notes/7"),
                        fetch(method, API + path),
                        StrictJson.object().put("type", "gives-up"))
                .then()
                .statusCode(502)
                .body("outcome", equalTo(outcome))
                .body("calls.outcome", contains("answered", "failed"));

        assertThat(provider.requests(path)).hasSize(1);
        assertThat(connections()).containsOnly(connections().get(0));
    }

    @Test
    void read_whoseReusedConnectionIsDropped_isSentOnceMoreOnANewOne() {
        AtomicInteger arrivals = new AtomicInteger();
        provider.on(
                "/notes/flaky",
                Reply.from(request -> arrivals.incrementAndGet() == 1 ? Reply.hangUp() : Reply.json(200, "{}")));
        provider.on("/notes/lost", Reply.hangUp());
        assertThat(courier.call("send", get("/notes/7"), get("/notes/flaky"), get("/notes/lost")))
                .extracting(Call::summary)
                .map(summary -> summary.split(":", 2)[0])
                .containsExactly("answered", "answered", "failed");
        assertThat(provider.requests("/notes/flaky"))
                .extracting(Received::connection)
                .hasSize(2)
                .doesNotHaveDuplicates();
        assertThat(provider.requests("/notes/lost")).hasSize(2);
    }

    @Test
    void headers_keepTheirSpelling_andAUserAgentIsAddedIfThereIsNone() {
        ObjectNode own = get("/notes/2");
        own.putArray("headers").addArray().add("User-Agent").add("mine");
        check("all", answered(fetch("GET", OTHER_API + "/a")));
        check("send", answered(own));
        assertThat(provider.requests().get(0).headerLines()).contains("X-Key: " + Courier.OTHER, "user-agent: Postern");
        assertThat(provider.requests().get(1).headerLines())
                .contains("User-Agent: mine")
                .doesNotContain("user-agent: Postern");
    }

    private List<Integer> connections() {
        return provider.requests().stream().map(Received::connection).toList();
    }
}

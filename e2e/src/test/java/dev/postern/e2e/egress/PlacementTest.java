package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Frames.OTHER_API;
import static dev.postern.e2e.egress.Frames.fetch;
import static dev.postern.e2e.egress.Frames.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.local.Service;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which values go with a call, and how. */
class PlacementTest extends EgressSuite {
    PlacementTest(Space space) {
        super(space);
    }

    @Test
    void credentials_goInTheirSlotsAndOnlyToTheirHost() {
        check(
                "all",
                answered(get("/notes/7?page=2")),
                answered(get("/notes/7")),
                answered(fetch("GET", OTHER_API + "/a")));

        String placed = "App_Id=app%20%C3%A9%2F7%2B7~&proof=" + Courier.SIGNATURE;
        assertThat(provider.requests())
                .extracting(Received::target)
                .containsExactly("/notes/7?page=2&" + placed, "/notes/7?" + placed, "/a");
        assertThat(provider.requests().get(0).headerLines())
                .containsExactly(
                        "host: api.example.com",
                        "Authorization: Bearer " + Courier.KEY,
                        "user-agent: Postern",
                        "accept-encoding: identity");
        assertThat(provider.requests().get(2).headerLines())
                .containsExactly(
                        "host: other.example.com",
                        "X-Key: " + Courier.OTHER,
                        "user-agent: Postern",
                        "accept-encoding: identity");
    }

    @Test
    void action_declaringNoCredential_goesOutBareOnAnyPath() {
        check("bare", answered(get("/admin/token", "Authorization", "its own")));

        assertThat(provider.requests().get(0).headerLines())
                .containsExactly(
                        "host: api.example.com",
                        "Authorization: its own",
                        "user-agent: Postern",
                        "accept-encoding: identity");
    }

    @Test
    void name_thatACredentialOwns_isRefusedInAnySpelling() {
        check(
                "all",
                refused(get("/notes/7", "aUtHoRiZaTiOn", "x"), "header 1 has the name that carries Stored Input key"),
                refused(get("/notes/7?authorization=x"), "query parameter 1 has the name"),
                refused(get("/notes/7?a&App_Id=x"), "query parameter 2 has the name that carries Stored Input app"),
                refused(get("/notes/7?%41pp%5fId"), "Stored Input app"),
                refused(get("/notes/7", "Proof", "x"), "Stored Input proof"),
                answered(get("/notes/7?app_id=x", "X-Key", "owned on the other host only")));
    }

    @Test
    void storedInput_withoutAValue_isMissingOnItsHostAlone() {
        Courier own = Courier.install(space);
        own.remove("key");

        check(
                own,
                "all",
                new Row(get("/no/such/route"), "credential-missing", "Stored Input key has no value"),
                refused(get("/notes/7?App_Id=x"), "Stored Input app"),
                answered(fetch("GET", OTHER_API + "/a")));
    }

    @Test
    void value_rotatedThenRemovedDuringAnAttempt_isNeverUsedAgain() {
        Courier own = Courier.install(space);
        Reply rotate = (request, out) -> own.set("key", "second-value");
        Reply remove = (request, out) -> own.remove("key");

        check(
                own,
                "send",
                answered(answeredWith(rotate.then(Reply.json(200, "{}")))),
                answered(answeredWith(remove.then(Reply.json(200, "{}")))),
                new Row(get("/notes/7"), "credential-missing", "Stored Input key has no value"));

        assertThat(provider.requests())
                .extracting(request -> request.header("authorization").orElseThrow())
                .containsExactly("Bearer " + Courier.KEY, "Bearer second-value");
    }

    @Test
    void value_thatNoHeaderCanCarry_isRefused() {
        Courier own = Courier.install(space);
        // The controller refuses such a value, so only an earlier release can have stored it.
        space.internal(Service.CONTROLLER, Service.CREDENTIAL)
                .body(Map.of("host", "api.example.com", "value", "price-in-€"))
                .put(own.team().path("/assistants/" + Courier.ID + "/stored-inputs/key"))
                .then()
                .statusCode(200);
        own.set("other", "cl\u00e9-latin-1");

        check(own, "all", refused(get("/notes/7"), "a header cannot carry"), answered(fetch("GET", OTHER_API + "/a")));

        assertThat(provider.requests().get(0).header("x-key")).hasValue("cl\u00e9-latin-1");
    }
}

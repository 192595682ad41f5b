package dev.postern.e2e.egress;

import static dev.postern.e2e.egress.Frames.API;
import static dev.postern.e2e.egress.Frames.OTHER_API;
import static dev.postern.e2e.egress.Frames.fetch;
import static dev.postern.e2e.egress.Frames.get;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Space;
import dev.postern.spec.admission.Narrowing;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Where a credential may go. */
class RoutesTest extends EgressSuite {
    RoutesTest(Space space) {
        super(space);
    }

    @Test
    void path_thatAProviderCouldReadDifferently_isRefusedWithRuleAndPosition() {
        List<Call> calls = check(
                "send",
                refused(get("/notes/.."), "Stored Input key: path segment 2 is a dot segment"),
                refused(get("/notes/./zebra"), "path segment 2 is a dot segment"),
                refused(get("/notes/%2e%2e"), "path segment 2 is percent-encoded"),
                refused(get("/notes/zebra%20b"), "path segment 2 is percent-encoded"),
                refused(get("//notes/zebra"), "path segment 1 is empty"),
                refused(get("/notes/zebra/"), "path segment 3 is empty"),
                refused(get(""), "path segment 1 is empty"),
                refused(get("/notes/..;zebra"), "path segment 2 has a character other than"),
                refused(get("/notes/zebra\\.."), "path segment 2 has a character other than"),
                refused(get("/notes/zebra-Api_Key"), "path segment 2 holds a word"),
                refused(get("/notes/" + "z".repeat(257)), "path segment 2 is longer than 256"),
                refused(get("/Notes/zebra"), "no GET route matches path segment 1"),
                refused(get("/notes/zebra/7"), "no GET route has 3 path segments"),
                refused(fetch("PUT", API + "/graphql"), "no PUT route has 1 path segment"),
                answered(get("/notes/" + "z".repeat(256))),
                answered(get("/notes/A.b_c~d-e?x=%2f%2F+;&&/../")));

        assertThat(calls).allSatisfy(call -> assertThat(call.reason()).doesNotContain("zebra"));
        assertThat(calls.get(15).reason()).isEqualTo("Stored Input key: admitted by route GET /notes/*");
        assertThat(provider.requests().get(1).target()).isEqualTo("/notes/A.b_c~d-e?x=%2f%2F+;&&/../");
    }

    @Test
    void query_underASelector_mustSayItOnceAndPlainly() {
        String once = "route GET /rpc needs the query parameter op exactly once";
        check(
                "send",
                answered(get("/rpc?op=list&page=%32")),
                refused(get("/rpc"), once),
                refused(get("/rpc?op=drop"), once),
                refused(get("/rpc?op=%6Cist"), once),
                refused(get("/rpc?OP=list"), once),
                refused(get("/rpc?op=list&Op=drop"), once),
                refused(get("/rpc?op=list&a=1;op=drop"), "allows no ;"),
                refused(get("/rpc?op=list&%6Fp=drop"), "the name of query parameter 2"),
                refused(get("/rpc?op=list&"), "the name of query parameter 2"));
    }

    @Test
    void call_needsTheRouteOfEveryStoredInputForItsHost() {
        check(
                "all",
                answered(get("/notes/7")),
                refused(get("/notes/8"), "Stored Input app: no GET route matches path segment 2"),
                answered(fetch("GET", OTHER_API + "/anything")));
    }

    @Test
    void readOnlyAction_sendsOnlyGetAndHead_withOrWithoutACredential() {
        String rule =
                "a read_only Action sends only GET and HEAD; the Captain can allow POST, and no other method, with --allow-post read";
        check(
                "read",
                answered(get("/notes/7")),
                answered(fetch("HEAD", API + "/notes/7")),
                refused(fetch("POST", API + "/graphql"), rule),
                refused(fetch("PUT", API + "/notes/7"), rule),
                refused(fetch("PATCH", API + "/notes/7"), rule),
                refused(fetch("DELETE", API + "/notes/7"), rule),
                refused(fetch("POST", OTHER_API + "/no-credential-here"), rule),
                refused(fetch("DELETE", OTHER_API + "/no-credential-here"), rule));
    }

    @Test
    void readOnlyAction_allowedToPost_mayUseThatMethodAloneOnItsRoutes() {
        check(
                Courier.install(space, new Narrowing(Optional.empty(), false, List.of("read"))),
                "read",
                answered(fetch("POST", API + "/graphql")),
                refused(fetch("POST", API + "/admin"), "no POST route matches"),
                refused(fetch("PUT", API + "/notes/7"), "no other method"));
    }

    @Test
    void readOnlyInstall_sendsOnlyGetAndHead_bareCallsIncluded() {
        String rule = "a --read-only install sends only GET and HEAD";
        check(
                Courier.install(space, new Narrowing(Optional.empty(), true, List.of())),
                "read",
                answered(get("/notes/7")),
                answered(fetch("HEAD", OTHER_API + "/bare")),
                refused(fetch("POST", OTHER_API + "/bare"), rule),
                refused(fetch("POST", API + "/graphql"), "--allow-post read"));
        check(
                Courier.install(space, new Narrowing(Optional.empty(), true, List.of("read"))),
                "read",
                answered(fetch("POST", API + "/graphql")),
                refused(fetch("DELETE", OTHER_API + "/bare"), rule));
    }

    @Test
    void mutatingAction_mayUseEveryMethodOfItsRoutes() {
        List<String> methods = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE");

        check(
                "send",
                methods.stream()
                        .map(method -> answered(fetch(method, API + "/notes/7")))
                        .toArray(Row[]::new));

        assertThat(provider.requests()).extracting(Received::method).isEqualTo(methods);
    }
}

package dev.postern.spec.call;

import static dev.postern.spec.call.Calls.HOST;
import static dev.postern.spec.call.Calls.frame;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Notes;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.authority.RouteCheck;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.Route;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallPolicyTest {
    private static final Route READ = new Route(Method.GET, "/notes/*", List.of());
    private static final Manifest MANIFEST = new Manifest(
            "notes",
            "1.0.0",
            "Notes",
            "Notes.",
            "Notes.",
            List.of("@your-handle"),
            "https://github.com/example/notes",
            "Notes.",
            Map.of(),
            List.of(HOST, "other.example.com", "api.cloudflare.com"),
            List.of(new Manifest.Integration("cloudflare", List.of("zone.read"))),
            List.of(
                    Calls.header(
                            "key",
                            "Authorization",
                            "Bearer",
                            null,
                            READ,
                            new Route(Method.HEAD, "/notes/*", List.of()),
                            new Route(Method.POST, "/graphql", List.of())),
                    Calls.query("app", "App_Id", null, new Route(Method.GET, "/notes/7", List.of())),
                    Calls.query("proof", "proof", "key", READ)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            key       | key       | /notes/7             |               | admitted: Stored Input key: admitted by route GET /notes/*
            key       | key       | /admin               |               | refused: Stored Input key: no GET route
            key       |           | /admin               |               | credential-missing: Stored Input key
                      | key       | /admin//%2e          | Authorization | admitted: the host is allowed and no credential
            key       | key       | /notes/7             | aUtHoRiZaTiOn | refused: header 1 has the name that carries Stored Input key
            key       |           | /notes/7             | Authorization | credential-missing
            key       | key       | /notes/7?authorization |             | refused: query parameter 1 has the name
            app key   | key       | /notes/7             | Authorization | refused: header 1
            app key   | key       | /notes/7             |               | credential-missing: Stored Input app
            app key   | app key   | /notes/7             |               | admitted: Stored Input app: admitted by route GET /notes/7; Stored Input key
            app key   | app key   | /notes/8             |               | refused: Stored Input app: no GET route matches path segment 2
            app       | app       | /notes/7?x=1&App_Id= |               | refused: query parameter 2 has the name that carries Stored Input app
            app       | app       | /notes/7?%41pp%5fId  |               | refused: query parameter 1
            app       | app       | /notes/7?app_id=%&%  |               | admitted
            key proof | key proof | /notes/7             | Proof         | refused: header 1 has the name that carries Stored Input proof
            key proof | key proof | /notes/7             |               | admitted
            proof     | key proof | /notes/7             |               | credential-missing: Stored Input key
            """)
    void decide_declaredAndHeld_firstFailingRuleDecides(
            String declared, String held, String target, String header, String expected) {
        CallPolicy policy =
                new CallPolicy(POLICY, action(declared, null, null, Effect.MUTATING), grant(false, false, false, held));
        String[] headers = header == null ? new String[0] : new String[] {header, "x"};

        assertThat(explain(policy.decide(frame("GET", "https://" + HOST + target, headers))))
                .startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "READ_ONLY, false, false, GET,    api.example.com/notes/7,   admitted",
        "READ_ONLY, false, false, HEAD,   api.example.com/notes/7,   admitted",
        "READ_ONLY, false, false, POST,   api.example.com/graphql,   refused: a read_only Action",
        "READ_ONLY, false, true,  POST,   api.example.com/graphql,   admitted",
        "READ_ONLY, false, true,  PUT,    api.example.com/graphql,   refused: Stored Input key: no PUT route",
        "READ_ONLY, false, false, POST,   other.example.com/graphql, refused: a read_only Action",
        "READ_ONLY, false, true,  POST,   other.example.com/graphql, admitted",
        "READ_ONLY, false, true,  DELETE, other.example.com/any,     refused: a read_only Action",
        "MUTATING,  false, false, POST,   api.example.com/graphql,   admitted",
        "READ_ONLY, true,  false, GET,    api.example.com/notes/7,   admitted",
        "READ_ONLY, true,  false, HEAD,   other.example.com/any,     admitted",
        "READ_ONLY, true,  false, POST,   other.example.com/graphql, refused: a --read-only install",
        "READ_ONLY, true,  true,  POST,   other.example.com/graphql, admitted",
        "READ_ONLY, true,  true,  POST,   api.example.com/graphql,   admitted",
        "READ_ONLY, true,  true,  DELETE, other.example.com/any,     refused: a --read-only install",
        "MUTATING,  true,  true,  POST,   api.example.com/graphql,   refused: a --read-only install"
    })
    void decide_method_followsTheEffectAndTheNarrowing(
            Effect effect, boolean readOnly, boolean allowPost, String method, String url, String expected) {
        CallPolicy policy =
                new CallPolicy(POLICY, action("key", null, null, effect), grant(false, readOnly, allowPost, "key"));

        assertThat(explain(policy.decide(frame(method, "https://" + url)))).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "approval,       false, refused: the Action declares approval",
        "auth:totp,      false, refused: the Action declares auth:totp",
        "approval,       true,  admitted",
        "input:password, false, admitted"
    })
    void decide_declaredAuthorization_isNeededEvenForGet(String kind, boolean authorized, String expected) {
        CallPolicy policy = new CallPolicy(
                POLICY, action(null, null, kind, Effect.MUTATING), grant(authorized, false, false, null));

        assertThat(explain(policy.decide(frame("GET", "https://" + HOST)))).startsWith(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "cloudflare, api.cloudflare.com/client/v4/zones?page=2, admitted: Integration cloudflare",
        "cloudflare, api.cloudflare.com/client/v4/zones/023e105f4ecef8ad9ca31a8372d0c353, admitted",
        "cloudflare, api.cloudflare.com/client/v4/zones/023E105F4ECEF8AD9CA31A8372D0C353, refused: Integration cloudflare",
        "cloudflare, api.cloudflare.com/client/v4/zones/settings, refused: Integration cloudflare: no GET route matches",
        "cloudflare, api.cloudflare.com/client/v4/user, refused: Integration cloudflare",
        "cloudflare, other.example.com,  admitted: the host is allowed",
        ",           api.cloudflare.com, admitted: the host is allowed"
    })
    void decide_declaredIntegration_keepsToItsProvidersRoutes(String integration, String host, String expected) {
        CallPolicy policy = new CallPolicy(
                POLICY, action(null, integration, null, Effect.MUTATING), grant(false, false, false, null));

        assertThat(explain(policy.decide(frame("GET", "https://" + host)))).startsWith(expected);
    }

    @Test
    void overLimit_seventeenthCall_isRefused() {
        assertThat(CallPolicy.overLimit(16, frame("GET", "https://" + HOST))).isEmpty();
        assertThat(CallPolicy.overLimit(17, frame("GET", "https://" + HOST)).map(CallPolicyTest::explain))
                .hasValue("refused: an attempt may make 16 calls, refused ones included");
    }

    @ParameterizedTest
    @CsvSource({
        "GET, https://api.example.com/notes/7,      admitted: Stored Input key: admitted by route GET /notes/*; Stored Input app",
        "GET, https://api.example.com/notes/a%20b,  refused: Stored Input key: path segment 2 is percent-encoded",
        "GET, https://api.example.com/notes/8,      refused: Stored Input app",
        "GET, https://elsewhere.example.com/,       refused: the host is not in allowed_hosts"
    })
    void routeCheck_manifestAlone_appliesEveryStoredInput(String method, String url, String expected) {
        assertThat(explain(RouteCheck.check(MANIFEST, method, url))).startsWith(expected);
    }

    @Test
    void grant_throughJson_isUnchanged() {
        AttemptContext grant = grant(true, false, false, "app key");

        assertThat(AttemptContext.fromJson(StrictJson.parse(StrictJson.write(grant.toJson()))))
                .isEqualTo(grant);
    }

    private static final Policy POLICY = new Policy(
            MANIFEST,
            Notes.admit(Notes.MANIFEST, Notes.contract(Notes.action())).contract(),
            Optional.empty());

    private static ActionContract action(String storedInputs, String integrations, String requests, Effect effect) {
        return new ActionContract(
                "call",
                "Call.",
                words(integrations),
                words(storedInputs),
                List.of(),
                words(requests),
                StrictJson.object(),
                StrictJson.object(),
                effect,
                Optional.empty(),
                Optional.empty());
    }

    private static AttemptContext grant(boolean authorized, boolean readOnly, boolean allowPost, String held) {
        return new AttemptContext(
                new TeamId("team"),
                Digest.of(new byte[0]),
                "call",
                "operation",
                authorized,
                new Narrowing(Optional.empty(), readOnly, allowPost ? List.of("call") : List.of()),
                words(held));
    }

    private static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" ", -1));
    }

    private static String explain(Verdict decision) {
        return (decision instanceof Verdict.Denied denied ? denied.outcome().wireName() : "admitted") + ": "
                + decision.reason();
    }
}

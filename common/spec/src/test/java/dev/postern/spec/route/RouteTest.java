package dev.postern.spec.route;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteTest {
    private static final List<Route> ROUTES = List.of(
            new Route(Method.GET, "/v2/notes/*", List.of()),
            new Route(Method.POST, "/v2/notes", List.of()),
            new Route(Method.GET, "/rpc/list", List.of(new Route.Selector("op", List.of("list", "a%2Fb")))),
            new Route(Method.GET, "/v3/*", List.of(new Route.Selector("op", List.of("first")))),
            new Route(Method.GET, "/v3/find", List.of(new Route.Selector("op", List.of("second")))));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET  | /v2/notes/7?x=1            | admitted by /v2/notes/*
            GET  | /v2/notes/7?a=%zz;b&&?=/.. | admitted by /v2/notes/*
            GET  | /v2/notes/A.b_c~d-e        | admitted by /v2/notes/*
            GET  | /v2/notes/...              | admitted by /v2/notes/*
            POST | /v2/notes                  | admitted by /v2/notes
            GET  | v2/notes/7                 | the path must start with /
            GET  | /                          | path segment 1 is empty
            GET  | /v2/notes/7/               | path segment 4 is empty
            GET  | /v2//7                     | path segment 2 is empty
            GET  | /v2/notes/a%20b            | path segment 3 is percent-encoded
            GET  | /v2/notes/%2e%2e           | path segment 3 is percent-encoded
            GET  | /v2/notes/..               | path segment 3 is a dot segment
            GET  | /v2/./7                    | path segment 2 is a dot segment
            GET  | /v2/notes/..;x             | path segment 3 has a character other than
            GET  | /v2/notes/a\\b             | path segment 3 has a character other than
            GET  | /v2/notes/*                | path segment 3 has a character other than
            GET  | /v2/notes/My-Api_Key       | path segment 3 holds a word
            GET  | /v2/notes/Authorize        | path segment 3 holds a word
            GET  | /v2/notes/credentials      | path segment 3 holds a word
            GET  | /v2/notes/o.auth2          | path segment 3 holds a word
            GET  | /v2/notes/pass~word        | path segment 3 holds a word
            GET  | /v2/notes/secretary        | path segment 3 holds a word
            GET  | /v2/notes/to-ken           | path segment 3 holds a word
            GET  | /v2/notes/author           | admitted by /v2/notes/*
            GET  | /v2/Notes/7                | no GET route matches path segment 2
            GET  | /v2/notes/7/8              | no GET route has 4 path segments
            HEAD | /v2/notes/7                | no HEAD route has 3 path segments
            GET  | /rpc/list?op=list          | admitted by /rpc/list
            GET  | /rpc/list?x&op=a%2Fb&y=%=  | admitted by /rpc/list
            GET  | /rpc/list                  | needs the query parameter op exactly once
            GET  | /rpc/list?op               | needs the query parameter op exactly once
            GET  | /rpc/list?op=drop          | needs the query parameter op exactly once
            GET  | /rpc/list?op=a%2fb         | needs the query parameter op exactly once
            GET  | /rpc/list?op=%6Cist        | needs the query parameter op exactly once
            GET  | /rpc/list?OP=list          | needs the query parameter op exactly once
            GET  | /rpc/list?op=list&op=list  | needs the query parameter op exactly once
            GET  | /rpc/list?op=list&Op=drop  | needs the query parameter op exactly once
            GET  | /rpc/list?op=list&x=1;op=2 | allows no ; in the query
            GET  | /rpc/list?op=list&%6Fp=2   | the name of query parameter 2
            GET  | /rpc/list?op=list&         | the name of query parameter 2
            GET  | /v3/find?op=first          | admitted by /v3/*
            GET  | /v3/find?op=second         | admitted by /v3/find
            GET  | /v3/other?op=second        | route GET /v3/* needs the query parameter op
            """)
    void match_target_givesRouteOrRule(Method method, String target, String expected) {
        assertThat(explain(ROUTES, method, target)).contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"256,admitted", "257,path segment 3 is longer than 256"})
    void match_longSegment_isBounded(int length, String expected) {
        assertThat(explain(ROUTES, Method.GET, "/v2/notes/" + "n".repeat(length)))
                .contains(expected);
    }

    @Test
    void match_noRoutes_admitsNothing() {
        assertThat(explain(List.of(), Method.GET, "/v2")).isEqualTo("no GET route has 1 path segment");
    }

    @ParameterizedTest
    @CsvSource({
        "/v2/notes/canary%20",
        "/v2/canary/7",
        "/v2/notes/canary-token",
        "/rpc/list?op=canary",
        "/rpc/list?canary!"
    })
    void match_refusal_neverQuotesTheTarget(String target) {
        assertThat(explain(ROUTES, Method.GET, target)).doesNotContain("admitted", "canary");
    }

    private static String explain(List<Route> routes, Method method, String text) {
        RequestTarget target = new RequestTarget(text);
        return routes.stream()
                .filter(route -> route.matches(method, target))
                .findFirst()
                .map(route -> "admitted by " + route.path())
                .orElseGet(() -> target.explainMiss(routes, method));
    }
}

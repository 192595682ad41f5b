package dev.postern.spec.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.Seeded;
import java.net.URI;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

class RoutePropertiesTest {
    private static final List<Route> ROUTES =
            List.of(new Route(Method.GET, "/a/*", List.of()), new Route(Method.GET, "/*/a/*", List.of()));

    @Provide
    Arbitrary<String> paths() {
        Arbitrary<String> segment = Arbitraries.of(
                        "a", "a", "a", "a", "b", ".", "..", "%2e", "%2F", ";", "\\", "~", "#", " ", "é", "/")
                .list()
                .ofMinSize(1)
                .ofMaxSize(2)
                .map(pieces -> String.join("", pieces));
        return segment.list().ofMinSize(1).ofMaxSize(3).map(segments -> "/" + String.join("/", segments));
    }

    @Seeded
    void admittedPath_readsTheSameDecodedAndNormalized(@ForAll("paths") String path) {
        boolean admitted = admits(ROUTES, Method.GET, path);

        assertThat(admitted).isEqualTo(path.matches("(/[ab.~]+)?/a/[ab.~]+") && !path.matches(".*/\\.\\.?(/.*)?"));
        if (admitted) {
            assertThat(URI.create("https://api.example.com" + path).normalize().getPath())
                    .isEqualTo(path);
        }
    }

    @Seeded
    void anotherMethod_isNeverAdmitted(@ForAll("paths") String path, @ForAll Method method) {
        Assume.that(method != Method.GET);

        assertThat(admits(ROUTES, method, path)).isFalse();
    }

    @Provide
    Arbitrary<List<String>> parameters() {
        return Arbitraries.of(
                        "kind=read",
                        "kind=read",
                        "kind=write",
                        "KIND=write",
                        "%6bind=write",
                        "page=2",
                        "page=2;kind=write",
                        "kind")
                .list()
                .ofMaxSize(3);
    }

    @Seeded
    void admittedQuery_givesASelectorOneMeaning(@ForAll("parameters") List<String> parameters) {
        Route route = new Route(Method.GET, "/a", List.of(new Route.Selector("kind", List.of("read"))));

        boolean admitted = admits(List.of(route), Method.GET, "/a?" + String.join("&", parameters));

        assertThat(admitted)
                .isEqualTo(parameters.stream()
                        .filter(each -> !each.equals("page=2"))
                        .toList()
                        .equals(List.of("kind=read")));
    }

    private static boolean admits(List<Route> routes, Method method, String target) {
        return routes.stream().anyMatch(route -> route.matches(method, new RequestTarget(target)));
    }
}

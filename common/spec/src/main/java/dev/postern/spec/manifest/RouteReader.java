package dev.postern.spec.manifest;

import static dev.postern.spec.text.Grammar.UNRESERVED;

import dev.postern.spec.route.Method;
import dev.postern.spec.route.Route;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.toml.TomlField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads the {@code routes} of one Stored Input. */
final class RouteReader {
    static final Rule PARAMETER_NAME =
            Rule.matching(UNRESERVED + "{1,64}", "must be 1 to 64 of letters, digits and . _ ~ -");

    private static final Rule METHOD = Rule.of(
            name -> Method.named(name).isPresent(), "must be GET, HEAD, POST, PUT, PATCH or DELETE, in capitals");

    private static final Rule SELECTOR_VALUE = Grammar.length(256)
            .and(Rule.matching(
                    "(?:" + UNRESERVED + "|%[0-9A-F]{2})++",
                    "must be written as it is sent: letters, digits, . _ ~ - and uppercase %XX escapes"));

    private RouteReader() {}

    static List<Route> read(TomlField declared) {
        List<Route> routes = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (TomlField entry : declared.coded("routes_invalid")
                .requireList(1, 32, "routes like { method = \"GET\", path = \"/repos/*\" }")) {
            route(entry.coded("route_invalid")).ifPresent(route -> {
                routes.add(route);
                if (!seen.add(route.method() + " " + route.path())) {
                    entry.coded("route_duplicate").report("repeats the method and path of an earlier route; keep one");
                }
            });
        }
        return routes;
    }

    private static Optional<Route> route(TomlField entry) {
        if (!entry.requireTable(List.of("method", "path", "query"))) {
            return Optional.empty();
        }
        Optional<Method> method = entry.get("method").requireText(METHOD).flatMap(Method::named);
        Optional<String> path = path(entry.get("path"));
        List<Route.Selector> query = selectors(entry.get("query").coded("route_query_invalid"));
        return method.flatMap(known -> path.map(valid -> new Route(known, valid, query)));
    }

    private static Optional<String> path(TomlField entry) {
        Optional<String> path = (entry.isPresent() ? entry.coded("route_path_invalid") : entry).requireText(Route.PATH);
        path.flatMap(Route::credentialWord)
                .ifPresent(word -> entry.coded("route_credential")
                        .report("has a segment that spells \"" + word
                                + "\"; an endpoint that may issue or reveal credentials cannot be a route"));
        return path;
    }

    private static List<Route.Selector> selectors(TomlField query) {
        if (!query.isPresent()) {
            return List.of();
        }
        Set<String> names = new HashSet<>();
        Rule distinctName = PARAMETER_NAME.and(Rule.of(
                name -> names.add(name.toLowerCase(Locale.ROOT)),
                "repeats an earlier name, ignoring case; list all its values in one entry"));
        List<Route.Selector> selectors = new ArrayList<>();
        for (TomlField entry : query.requireList(1, 8, "entries like { name = \"state\", values = [\"open\"] }")) {
            if (entry.requireTable(List.of("name", "values"))) {
                selectors.add(new Route.Selector(
                        entry.get("name").requireText(distinctName).orElse(""),
                        entry.get("values").requireTexts(1, 16, SELECTOR_VALUE)));
            }
        }
        return selectors;
    }
}

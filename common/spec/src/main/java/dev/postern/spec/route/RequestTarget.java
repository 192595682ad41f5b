package dev.postern.spec.route;

import dev.postern.spec.text.Grammar;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The path and query of a request, never decoded or normalized. A path that a provider could read in a second way has a
 * {@link #fault} and matches no route, so what was matched is what the provider serves.
 */
public final class RequestTarget {
    private static final int MAX_SEGMENT = 256;
    private static final Pattern UNRESERVED = Pattern.compile(Grammar.UNRESERVED + "+");
    private static final Pattern QUERY_NAME = Pattern.compile(Grammar.UNRESERVED + "{1,64}");

    private final List<String> segments;
    private final String query;
    private final Optional<String> fault;

    public RequestTarget(String target) {
        String[] parts = target.split("\\?", 2);
        this.segments = Route.segments(parts[0]);
        this.query = parts.length == 2 ? parts[1] : "";
        this.fault = parts[0].startsWith("/")
                ? IntStream.range(0, segments.size())
                        .mapToObj(
                                i -> segmentFault(segments.get(i)).map(rule -> "path segment " + (i + 1) + " " + rule))
                        .flatMap(Optional::stream)
                        .findFirst()
                : Optional.of("the path must start with /");
    }

    List<String> segments() {
        return segments;
    }

    Optional<String> fault() {
        return fault;
    }

    /** Why none of the routes matches. It names a rule and a position, counted from 1, and never the target's text. */
    public String explainMiss(List<Route> routes, Method method) {
        Comparator<Route> closeness = Comparator.comparingInt(route -> route.agreement(this));
        return fault.orElseGet(() -> routes.stream()
                .filter(route -> route.method() == method && route.length() == segments.size())
                .reduce((best, next) -> closeness.compare(next, best) >= 0 ? next : best)
                .map(route -> route.agreement(this) < segments.size()
                        ? "no " + method + " route matches path segment " + (route.agreement(this) + 1)
                        : "route " + method + " " + route.path() + " "
                                + queryFault(route.query()).orElseThrow())
                .orElse("no " + method + " route has " + segments.size() + " path segment"
                        + (segments.size() > 1 ? "s" : "")));
    }

    private static Optional<String> segmentFault(String segment) {
        if (segment.isEmpty()) {
            return Optional.of("is empty; the root, // and a final / match no route");
        }
        if (segment.length() > MAX_SEGMENT) {
            return Optional.of("is longer than " + MAX_SEGMENT + " characters");
        }
        if (segment.contains("%")) {
            return Optional.of("is percent-encoded; a segment may hold only letters, digits and . _ ~ -");
        }
        if (!UNRESERVED.matcher(segment).matches()) {
            return Optional.of("has a character other than letters, digits and . _ ~ -");
        }
        if (segment.equals(".") || segment.equals("..")) {
            return Optional.of("is a dot segment");
        }
        if (Route.credentialWord(segment).isPresent()) {
            return Optional.of("holds a word that marks a credential endpoint, which no route admits");
        }
        return Optional.empty();
    }

    Optional<String> queryFault(List<Route.Selector> selectors) {
        if (selectors.isEmpty()) {
            return Optional.empty();
        }
        if (query.contains(";")) {
            return Optional.of("allows no ; in the query");
        }
        List<Parameter> parameters = query.isEmpty()
                ? List.of()
                : Arrays.stream(query.split("&", -1)).map(Parameter::of).toList();
        for (int i = 0; i < parameters.size(); i++) {
            if (!QUERY_NAME.matcher(parameters.get(i).name()).matches()) {
                return Optional.of(
                        "needs the name of query parameter " + (i + 1) + " to be 1 to 64 letters, digits and . _ ~ -");
            }
        }
        return selectors.stream()
                .filter(selector -> !satisfied(selector, parameters))
                .findFirst()
                .map(selector -> "needs the query parameter " + selector.name()
                        + " exactly once, in that case, with one of the values " + selector.values());
    }

    private static boolean satisfied(Route.Selector selector, List<Parameter> parameters) {
        List<Parameter> named = parameters.stream()
                .filter(parameter -> parameter.name().equalsIgnoreCase(selector.name()))
                .toList();
        return named.size() == 1
                && named.get(0).name().equals(selector.name())
                && selector.values().contains(named.get(0).value());
    }

    private record Parameter(String name, String value) {
        static Parameter of(String piece) {
            String[] parts = piece.split("=", 2);
            return new Parameter(parts[0], parts.length == 2 ? parts[1] : "");
        }
    }
}

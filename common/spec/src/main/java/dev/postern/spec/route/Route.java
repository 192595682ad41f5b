package dev.postern.spec.route;

import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A reviewed place where a credential may be sent.
 *
 * @param path literal segments, or {@code *} for any one segment
 * @param query selectors that the query must satisfy; with none, any query passes
 */
public record Route(Method method, String path, List<Selector> query) {
    /** A segment of an OAuth provider's route that stands for 32 lowercase hex digits. A manifest cannot write it. */
    private static final String HEX_ID = "{hex32}";

    private static final Pattern PUNCTUATION = Pattern.compile("[-_.~]");
    private static final Pattern HEX_32 = Pattern.compile("[0-9a-f]{32}");
    private static final Pattern CREDENTIAL_WORD =
            Pattern.compile("apikey|authoriz|credential|oauth|password|secret|token");

    public static final Rule PATH = Grammar.length(512)
            .and(Rule.matching(
                    "(?:/(?!\\.\\.?(?:/|$))(?:\\*|" + Grammar.UNRESERVED + "{1,64}))++",
                    "must be like /repos/*/issues: each segment is * alone, or 1 to 64 of letters, digits and"
                            + " . _ ~ -, with no dot segment, final / or query"));

    public Route {
        query = List.copyOf(query);
    }

    /** Reads a method and a path, as in {@code GET /zones/*}. */
    public static Optional<Route> parse(String text) {
        String[] parts = text.strip().split(" +", 2);
        return Method.named(parts[0])
                .filter(method -> parts.length == 2
                        && PATH.accepts(parts[1].replace(HEX_ID, "*"))
                        && credentialWord(parts[1]).isEmpty())
                .map(method -> new Route(method, parts[1], List.of()));
    }

    /** The word, if any, that marks a path as one that may issue or reveal credentials, however it is punctuated. */
    public static Optional<String> credentialWord(String path) {
        return CREDENTIAL_WORD
                .matcher(PUNCTUATION.matcher(path.toLowerCase(Locale.ROOT)).replaceAll(""))
                .results()
                .findFirst()
                .map(MatchResult::group);
    }

    public boolean matches(Method requested, RequestTarget target) {
        return method == requested
                && target.fault().isEmpty()
                && length() == target.segments().size()
                && agreement(target) == length()
                && target.queryFault(query).isEmpty();
    }

    /** Whether this matches every request that {@code narrow} does. */
    public boolean covers(Route narrow) {
        return method == narrow.method
                && length() == narrow.length()
                && agreement(segments(narrow.path)) == length()
                && query.stream().allMatch(required -> narrow.query.stream().anyMatch(required::covers));
    }

    int length() {
        return segments(path).size();
    }

    /** How many leading segments fit, of a target that has this route's length. */
    int agreement(RequestTarget target) {
        return agreement(target.segments());
    }

    private int agreement(List<String> given) {
        List<String> own = segments(path);
        return (int) IntStream.range(0, own.size())
                .takeWhile(i -> admits(own.get(i), given.get(i)))
                .count();
    }

    private static boolean admits(String pattern, String segment) {
        return pattern.equals("*")
                || pattern.equals(segment)
                || (pattern.equals(HEX_ID) && HEX_32.matcher(segment).matches());
    }

    static List<String> segments(String path) {
        return List.of(path.substring(path.indexOf('/') + 1).split("/", -1));
    }

    /** The path with its selectors, as in {@code /issues?state=open|all}. */
    public String target() {
        return query.isEmpty()
                ? path
                : query.stream()
                        .map(selector -> selector.name() + "=" + String.join("|", selector.values()))
                        .collect(Collectors.joining("&", path + "?", ""));
    }

    public String text() {
        return method + " " + target();
    }

    /** A query parameter that must be sent once, with one of {@code values} exactly as written. */
    public record Selector(String name, List<String> values) {
        public Selector {
            values = List.copyOf(values);
        }

        boolean covers(Selector narrow) {
            return name.equals(narrow.name) && values.containsAll(narrow.values);
        }
    }
}

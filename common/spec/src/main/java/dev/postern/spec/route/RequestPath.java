package dev.postern.spec.route;

import static java.util.stream.Collectors.joining;

import dev.postern.spec.text.Percent;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A request's path as it is sent, with the other ways in which a provider might read it. */
public final class RequestPath {
    /** Stands for an encoded slash, in the reading that keeps it inside its segment. */
    static final char INNER_SLASH = 0x1f;

    private static final int MAX_LENGTH = 2_048;
    private static final Pattern WELL_FORMED =
            Pattern.compile("(?:[A-Za-z0-9._~!$&'()*+,;=:@/\\[\\]-]|%[0-9A-Fa-f]{2})*+");
    private static final Pattern DOT_SEGMENT = Pattern.compile("/\\.\\.?[ .]*(?:[/;?#]|$)");
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\\\]");

    private static final Pattern PLAIN = Pattern.compile("(?:/[A-Za-z0-9_~-][A-Za-z0-9._~-]*+)++");

    private final String raw;
    private final Optional<String> fault;
    private final Set<String> readings = new LinkedHashSet<>();

    /** {@code target} may have a query, which is left out. */
    public RequestPath(String target) {
        this.raw = target.split("\\?", 2)[0];
        boolean plain = raw.length() <= MAX_LENGTH && PLAIN.matcher(raw).matches();
        this.fault = plain ? Optional.empty() : faultOf(raw);
        if (plain) {
            readings.add(raw);
        } else if (fault.isEmpty()) {
            addReadings(Stream.of(raw.split("/", -1))
                    .map(segment -> Percent.decode(segment).replace('/', INNER_SLASH))
                    .collect(joining("/")));
            addReadings(Percent.decode(raw));
            addReadings(Percent.decode(Percent.decode(raw)));
        }
    }

    String raw() {
        return raw;
    }

    /** Why no route may admit it. It never quotes the path. */
    public Optional<String> fault() {
        return fault;
    }

    /** Decoded once or twice, with or without what follows a {@code ?}, {@code #} or {@code ;}, and with no final slash. */
    Set<String> readings() {
        return readings;
    }

    private void addReadings(String decoded) {
        for (String reading : List.of(decoded, decoded.split("[?#]", 2)[0], decoded.replaceAll(";[^/]*", ""))) {
            readings.add(reading.replaceAll("/+", "/").replaceFirst("/$", ""));
        }
    }

    private static Optional<String> faultOf(String raw) {
        if (raw.length() > MAX_LENGTH) {
            return Optional.of("the path is longer than " + MAX_LENGTH + " characters");
        }
        String once = Percent.decode(raw);
        if (!raw.startsWith("/") || !WELL_FORMED.matcher(raw).matches() || once.indexOf(0xFFFD) >= 0) {
            return Optional.of("the path is not percent-encoded UTF-8");
        }
        String twice = Percent.decode(once);
        if (UNSAFE.matcher(twice).find()) {
            return Optional.of("the path holds a backslash or a control character");
        }
        if (DOT_SEGMENT.matcher(twice).find()) {
            return Optional.of("the path holds a dot segment");
        }
        boolean vanishes = Stream.of(raw.split("/", -1))
                .map(segment -> Percent.decode(Percent.decode(segment)))
                .anyMatch(segment -> segment.matches("[/?#;].*|.*/"));
        return vanishes || raw.contains("//")
                ? Optional.of("a path segment is empty, starts with one of / ? # ; or ends with /")
                : Optional.empty();
    }
}

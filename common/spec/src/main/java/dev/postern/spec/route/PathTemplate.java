package dev.postern.spec.route;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.postern.spec.text.Percent;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path with named parameters, such as {@code /repos/{owner}/{repo}/raw/{path+}}. A parameter takes text within one
 * segment, or several segments if its name ends in {@code +}.
 */
public final class PathTemplate {
    private static final int MAX_LENGTH = 512;
    private static final int MAX_PARAMETERS = 16;
    private static final Pattern PART =
            Pattern.compile("\\{([A-Za-z0-9_.-]{1,64})(\\+?)}|(?:[A-Za-z0-9._~!$&'()+,=:@/-]|%[0-9A-Fa-f]{2})++");

    /** In a {@link #sample}, a parameter is one private-use character, counted from one of these. */
    private static final char ONE_SEGMENT = 0xE000;

    private static final char SEGMENTS = 0xE100;

    /** {@code text} is a parameter's name, or a literal as it is sent. */
    private record Part(String text, boolean parameter, boolean spansSegments) {}

    private final String text;
    private final List<Part> parts = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    /** The parts with their literals decoded, and with no final slash. */
    private final List<Part> looseParts = new ArrayList<>();

    /** Throws an {@link InvalidValueException} whose message follows the words "the route". */
    public PathTemplate(String text) {
        this.text = text;
        require(
                text.startsWith("/") && text.length() <= MAX_LENGTH,
                "must have a path that starts with / and has at most " + MAX_LENGTH + " characters");
        Matcher part = PART.matcher(text);
        for (int at = 0; at < text.length(); at = part.end()) {
            require(
                    part.region(at, text.length()).lookingAt(),
                    "may hold only {name}, {name+}, letters, digits, %XX and / . _ ~ ! $ & ' ( ) + , = : @ - in its path");
            String name = part.group(1);
            if (name == null) {
                parts.add(new Part(part.group(), false, false));
                String literal = part.end() == text.length() ? part.group().replaceFirst("/$", "") : part.group();
                looseParts.add(new Part(Percent.decode(literal), false, false));
            } else {
                require(!parts.get(parts.size() - 1).parameter(), "needs text between two parameters");
                require(!names.contains(name), "names the parameter " + name + " twice");
                names.add(name);
                parts.add(new Part(name, true, !part.group(2).isEmpty()));
                looseParts.add(parts.get(parts.size() - 1));
            }
        }
        require(names.size() <= MAX_PARAMETERS, "may have at most " + MAX_PARAMETERS + " parameters");
        require(
                !text.contains("//") && !(text + "/").matches(".*/\\.\\.?/.*"),
                "must have no empty segment and no dot segment");
    }

    public List<String> names() {
        return List.copyOf(names);
    }

    /** The literal text, with {@code *} for each parameter. */
    public String shape() {
        return parts.stream()
                .map(part -> !part.parameter() ? part.text() : part.spansSegments() ? "**" : "*")
                .collect(joining());
    }

    /** The decoded values, if the path is this template's and no value could end it early. */
    public Optional<Map<String, String>> match(RequestPath path) {
        return path.fault().isPresent() ? Optional.empty() : capture(path.raw());
    }

    /** The values under each reading of the path that a provider could take for this template, in any letter case. */
    public List<Map<String, String>> looseMatches(RequestPath path) {
        List<Map<String, String>> matches = new ArrayList<>();
        for (String reading : path.readings()) {
            captureLoosely(reading).ifPresent(matches::add);
        }
        return matches;
    }

    /** Whether this, with its parameters held to {@code pins}, matches every path that {@code narrow} does with its own. */
    public boolean covers(Pins pins, PathTemplate narrow, Pins narrowPins) {
        return capture(narrow.sample())
                .filter(values -> values.entrySet().stream()
                        .allMatch(value -> pins.of(value.getKey())
                                .map(allowed -> narrow.valuesOf(value.getValue(), narrowPins)
                                        .filter(allowed::containsAll)
                                        .isPresent())
                                .orElse(true)))
                .isPresent();
    }

    /** Whether this has a literal where {@code other} may have any value, so that it takes some paths away from it. */
    boolean isRivalOf(PathTemplate other) {
        String ours = looseParts.get(0).text();
        String theirs = other.looseParts.get(0).text();
        return !other.names.isEmpty()
                && ours.regionMatches(true, 0, theirs, 0, Math.min(ours.length(), theirs.length()))
                && captureLoosely(Percent.decode(other.sample()).replaceFirst("/$", ""))
                        .isEmpty();
    }

    /** False only if the two have no path in common, segment for segment. */
    public boolean mayOverlap(PathTemplate other) {
        List<String> ours = List.of(shape().split("/", 0));
        List<String> theirs = List.of(other.shape().split("/", 0));
        for (int at = 0; at < Math.min(ours.size(), theirs.size()); at++) {
            String both = ours.get(at) + "/" + theirs.get(at);
            if (both.contains("**")) {
                return true;
            }
            if (!both.contains("*") && !ours.get(at).equalsIgnoreCase(theirs.get(at))) {
                return false;
            }
        }
        return ours.size() == theirs.size();
    }

    /** The path with these values, each encoded so that it stays a value. */
    public String expand(Map<String, String> values) {
        return parts.stream()
                .map(part -> {
                    if (!part.parameter()) {
                        return part.text();
                    }
                    String encoded = Percent.encode(requireNonNull(values.get(part.text())));
                    return part.spansSegments() ? encoded.replace("%2F", "/") : encoded;
                })
                .collect(joining());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PathTemplate that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    private String sample() {
        return parts.stream()
                .map(part -> part.parameter()
                        ? Character.toString(
                                (part.spansSegments() ? SEGMENTS : ONE_SEGMENT) + names.indexOf(part.text()))
                        : part.text())
                .collect(joining());
    }

    /** The values that a piece of the {@link #sample} can have, if they can be listed. */
    private Optional<List<String>> valuesOf(String piece, Pins pins) {
        if (piece.chars().allMatch(c -> c < ONE_SEGMENT)) {
            return Optional.of(List.of(piece));
        }
        int index = piece.charAt(0) & 0xFF;
        return piece.length() == 1 && index < names.size() ? pins.of(names.get(index)) : Optional.empty();
    }

    private Optional<Map<String, String>> capture(String path) {
        Map<String, String> values = new Search(parts, path, false).run();
        if (values == null) {
            return Optional.empty();
        }
        values.replaceAll((name, value) -> Percent.decode(value));
        Part last = parts.get(parts.size() - 1);
        // A provider that decodes before it routes would stop at a ? or #, and never see what follows the value.
        return Optional.of(values)
                .filter(all -> all.entrySet().stream()
                        .noneMatch(value -> value.getValue().endsWith("/")
                                || (!(last.parameter() && last.text().equals(value.getKey()))
                                        && Percent.decode(value.getValue())
                                                .chars()
                                                .anyMatch(c -> c == '?' || c == '#'))));
    }

    private Optional<Map<String, String>> captureLoosely(String reading) {
        Part last = looseParts.get(looseParts.size() - 1);
        int dot = reading.lastIndexOf('.');
        // Most routes of a large API differ in their last word, which is quick to see.
        if (!last.parameter()
                && !endsAt(reading, reading.length(), last.text())
                && !endsAt(reading, dot, last.text())) {
            return Optional.empty();
        }
        Map<String, String> values = new Search(looseParts, reading, true).run();
        if (values == null
                && dot > reading.lastIndexOf('/')
                && !parts.get(parts.size() - 1).parameter()) {
            // Some frameworks read /keys.json as /keys.
            values = new Search(looseParts, reading.substring(0, dot), true).run();
        }
        if (values != null) {
            values.replaceAll((name, value) -> value.replace(RequestPath.INNER_SLASH, '/'));
        }
        return Optional.ofNullable(values);
    }

    private static boolean endsAt(String text, int end, String literal) {
        return text.regionMatches(true, end - literal.length(), literal, 0, literal.length());
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new InvalidValueException(fault);
        }
    }

    /** Gives each parameter as much as it can take. No part is tried twice at one position, unlike in a regular expression. */
    private static final class Search {
        private final List<Part> parts;
        private final String path;
        private final boolean loose;
        private final BitSet tried = new BitSet(0);
        private final Map<String, String> values = new HashMap<>();

        Search(List<Part> parts, String path, boolean loose) {
            this.parts = parts;
            this.path = path;
            this.loose = loose;
        }

        @Nullable
        Map<String, String> run() {
            return matches(0, 0) ? values : null;
        }

        private boolean matches(int index, int at) {
            if (index == parts.size()) {
                return at == path.length();
            }
            Part part = parts.get(index);
            if (!part.parameter()) {
                int length = part.text().length();
                return path.regionMatches(loose, at, part.text(), 0, length) && matches(index + 1, at + length);
            }
            int row = index * (path.length() + 1);
            int limit = part.spansSegments() ? path.length() : endOfSegment(at);
            for (int end = tried.previousClearBit(row + limit) - row;
                    end > at;
                    end = tried.previousClearBit(row + end) - row) {
                tried.set(row + end);
                if (matches(index + 1, end)) {
                    values.put(part.text(), path.substring(at, end));
                    return true;
                }
            }
            return false;
        }

        private int endOfSegment(int from) {
            int end = from;
            while (end < path.length() && path.charAt(end) != '/' && (loose || path.charAt(end) < SEGMENTS)) {
                end++;
            }
            return end;
        }
    }
}

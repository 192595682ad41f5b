package dev.postern.spec.rule;

import static java.util.stream.Collectors.toSet;

import dev.postern.spec.text.Percent;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The fields of a query or a form. {@code items[0][price]} is an item of the list {@code items.price}. */
public final class FormFields {
    private static final Pattern INDEX = Pattern.compile("\\[[0-9]*]");

    /** Both are decoded. */
    public record Pair(String name, String value) {}

    private final List<Pair> pairs;
    private final boolean readable;

    public FormFields(String encoded) {
        this.pairs = Stream.of(encoded.split("&", 0))
                .filter(piece -> !piece.isEmpty())
                .map(piece -> piece.replace('+', ' ').split("=", 2))
                .map(parts -> new Pair(Percent.decode(parts[0]), parts.length == 2 ? Percent.decode(parts[1]) : ""))
                .toList();
        // Some providers end a field at a semicolon, and some read JSON whatever the body is labelled.
        this.readable = encoded.chars().allMatch(c -> c > ' ' && c != ';' && c != '"');
    }

    public List<Pair> pairs() {
        return pairs;
    }

    FieldValue get(String name) {
        List<Pair> related = pairs.stream()
                .filter(pair -> startsWith(name, dotted(pair.name())) || startsWith(dotted(pair.name()), name))
                .toList();
        List<String> single = related.stream()
                .map(Pair::name)
                .filter(spelling -> !spelling.contains("[]"))
                .toList();
        boolean repeated = single.size() != Set.copyOf(single).size()
                || (related.size() > 1
                        && related.stream()
                                .anyMatch(pair -> !INDEX.matcher(pair.name()).find()));
        if (!readable
                || repeated
                || related.stream().anyMatch(pair -> !dotted(pair.name()).equals(name))) {
            return FieldValue.DOUBTFUL;
        }
        // An item of a list of objects may lack the field.
        Set<String> items = related.stream().map(FormFields::item).collect(toSet());
        Set<String> lists = items.stream().map(FormFields::dotted).collect(toSet());
        boolean partial = pairs.stream()
                .map(FormFields::item)
                .anyMatch(item -> !item.isEmpty() && lists.contains(dotted(item)) && !items.contains(item));
        return new FieldValue(related.stream().map(Pair::value).toList(), related.isEmpty() || partial, false);
    }

    /** The name up to its last index, or nothing if it has none. */
    private static String item(Pair pair) {
        return pair.name()
                .substring(
                        0,
                        INDEX.matcher(pair.name())
                                .results()
                                .mapToInt(MatchResult::end)
                                .max()
                                .orElse(0));
    }

    private static String dotted(String name) {
        return INDEX.matcher(name)
                .replaceAll("")
                .replace('[', '.')
                .replace("]", "")
                .strip();
    }

    private static boolean startsWith(String name, String prefix) {
        return (name + ".").regionMatches(true, 0, prefix + ".", 0, prefix.length() + 1);
    }
}

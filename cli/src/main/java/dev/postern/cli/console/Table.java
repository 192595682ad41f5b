package dev.postern.cli.console;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Rows of text in aligned columns. */
public final class Table {
    private Table() {}

    /** The text in a column, with the label beside its first line. No text gives no lines. */
    public static List<String> labelled(String label, List<String> text) {
        return IntStream.range(0, text.size())
                .mapToObj(at -> "%-10s %s".formatted(at == 0 ? label : "", text.get(at)))
                .toList();
    }

    /** A row for each object under the headings, which are separated by commas; {@code none} if there is no object. */
    public static <T> List<String> of(List<T> objects, String none, String headings, Function<T, List<?>> cells) {
        if (objects.isEmpty()) {
            return List.of(none);
        }
        List<List<String>> rows = new ArrayList<>(List.of(List.of(headings.split(", "))));
        objects.forEach(object ->
                rows.add(cells.apply(object).stream().map(String::valueOf).toList()));
        String format = IntStream.range(0, rows.get(0).size())
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .mapToObj(width -> "%-" + width + "s")
                .collect(joining("  "));
        return rows.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing())
                .toList();
    }
}

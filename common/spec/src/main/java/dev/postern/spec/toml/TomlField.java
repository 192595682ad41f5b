package dev.postern.spec.toml;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.text.Rule;
import dev.postern.spec.text.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * A place in a TOML file, present or not, that knows its key and line. A reading method records what is wrong and
 * returns nothing in place of throwing, so that one pass finds every mistake. No finding repeats a value.
 */
public final class TomlField {
    private static final Pattern BARE_KEY = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    private final String file;
    private final @Nullable Object value;
    private final String path;
    private final OptionalInt line;
    private final String code;
    private final List<Finding> findings;

    private TomlField(
            String file, @Nullable Object value, String path, OptionalInt line, String code, List<Finding> findings) {
        this.file = file;
        this.value = value;
        this.path = path;
        this.line = line;
        this.code = code;
        this.findings = findings;
    }

    public static TomlField root(TomlFile file, TomlTable table, List<Finding> findings) {
        return new TomlField(file.name(), table, "", OptionalInt.empty(), file.codePrefix() + "_invalid", findings);
    }

    /** This place, with the findings at and below it given another code. */
    public TomlField coded(String newCode) {
        return new TomlField(file, value, path, line, newCode, findings);
    }

    /** The value under a key. An absent one has the line of its table. */
    public TomlField get(String key) {
        String shown = BARE_KEY.matcher(key).matches() && !CredentialScan.looksLikeCredential(key) ? key : "<key>";
        String childPath = path.isEmpty() ? shown : path + "." + shown;
        return value instanceof TomlTable table
                ? child(table.get(List.of(key)), childPath, table.inputPositionOf(List.of(key)))
                : child(null, childPath, null);
    }

    public List<String> keys() {
        return value instanceof TomlTable table ? List.copyOf(table.keySet()) : List.of();
    }

    public List<TomlField> elements() {
        return value instanceof TomlArray array
                ? IntStream.range(0, array.size())
                        .mapToObj(i -> child(array.get(i), path + "[" + i + "]", array.inputPositionOf(i)))
                        .toList()
                : List.of();
    }

    public boolean isPresent() {
        return value != null;
    }

    /** As the TOML library gives it. */
    public Optional<Object> value() {
        return Optional.ofNullable(value);
    }

    public boolean optionalFlag() {
        return isPresent() && expect(value instanceof Boolean, "true or false") && Boolean.TRUE.equals(value);
    }

    public Optional<String> string() {
        return value instanceof String text ? Optional.of(text) : Optional.empty();
    }

    public void report(String fault) {
        findings.add(new Finding(code, file, line, path + " " + fault));
    }

    public void requireInteger(long expected) {
        expect(Long.valueOf(expected).equals(value), "the integer " + expected);
    }

    /** Requires a table with keys of the author's choice. */
    public boolean requireTable() {
        return expect(value instanceof TomlTable, "a table");
    }

    /** Requires a table that has no key but the {@code allowed} ones. */
    public boolean requireTable(List<String> allowed) {
        List<String> unused =
                allowed.stream().filter(key -> !get(key).isPresent()).toList();
        for (String key : keys()) {
            if (!allowed.contains(key)) {
                get(key).report(Spelling.closest(key, unused)
                        .map(meant -> "is not a known key; did you mean " + meant + "?")
                        .orElse("is not a known key; this table takes " + String.join(", ", allowed)));
            }
        }
        return requireTable();
    }

    public Optional<String> requireText(Rule rule) {
        expect(value instanceof String, "a string in quotes");
        Optional<String> fault = string().flatMap(rule::fault);
        fault.ifPresent(this::report);
        return fault.isPresent() ? Optional.empty() : string();
    }

    public Optional<String> optionalText(Rule rule) {
        return isPresent() ? requireText(rule) : Optional.empty();
    }

    public List<TomlField> requireList(int min, int max, String ofWhat) {
        expect(
                value instanceof TomlArray array && array.size() >= min && array.size() <= max,
                "a [list] of " + min + " to " + max + " " + ofWhat);
        return elements();
    }

    /** Requires a list of distinct strings, and gives those that pass. */
    public List<String> requireTexts(int min, int max, Rule rule) {
        Set<String> seen = new HashSet<>();
        Rule distinct = rule.and(Rule.of(seen::add, "repeats an earlier entry; remove it"));
        List<String> texts = new ArrayList<>();
        requireList(min, max, "strings")
                .forEach(each -> each.requireText(distinct).ifPresent(texts::add));
        return texts;
    }

    private boolean expect(boolean holds, String expectation) {
        if (!holds) {
            report((isPresent() ? "must be " : "is missing; add it as ") + expectation);
        }
        return holds;
    }

    private TomlField child(@Nullable Object childValue, String childPath, @Nullable TomlPosition at) {
        return new TomlField(
                file, childValue, childPath, at == null ? line : OptionalInt.of(at.line()), code, findings);
    }
}

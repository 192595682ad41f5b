package dev.postern.spec.rule;

import dev.postern.spec.text.Glob;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One field, such as {@code path.owner}, and the globs of which its value must match one. */
public record Condition(String field, List<Glob> globs) {
    private static final int MAX_CONDITIONS = 32;
    private static final Pattern TEXT =
            Pattern.compile("((?:input|path|query|body)\\.[^\\s=]{1,128})\\s*=\\s*(.{0,256})");

    public Condition {
        globs = List.copyOf(globs);
    }

    /** Reads texts such as {@code path.owner=acme}, and gathers those of one field. A fault follows the list's name. */
    static List<Condition> parse(List<String> texts) {
        if (texts.size() > MAX_CONDITIONS) {
            throw new InvalidValueException("may have at most " + MAX_CONDITIONS + " conditions");
        }
        Map<String, List<Glob>> byField = new LinkedHashMap<>();
        for (String text : texts) {
            Matcher condition = TEXT.matcher(text.strip());
            if (!condition.matches() || !text.strip().codePoints().allMatch(Unicode::isPrintable)) {
                throw new InvalidValueException(
                        "must be FIELD=GLOB, such as path.owner=acme. A field starts with input., path., query. or body., and a glob has up to 256 visible characters");
            }
            byField.computeIfAbsent(condition.group(1), field -> new ArrayList<>())
                    .add(new Glob(condition.group(2)));
        }
        return byField.entrySet().stream()
                .map(field -> new Condition(field.getKey(), field.getValue()))
                .toList();
    }

    static List<String> texts(List<Condition> conditions) {
        return conditions.stream()
                .flatMap(each -> each.globs.stream().map(glob -> each.field + "=" + glob.text()))
                .toList();
    }

    boolean isOnInput() {
        return field.startsWith("input.");
    }

    /** Whether every provider would read the field as matching. */
    boolean certainly(FieldValue value) {
        return !value.doubtful()
                && !value.missing()
                && value.texts().stream().allMatch(text -> globs.stream().anyMatch(glob -> glob.matches(text)));
    }

    /** Whether some provider might. */
    boolean possibly(FieldValue value) {
        return value.doubtful()
                || value.texts().stream()
                        .anyMatch(text -> globs.stream().anyMatch(glob -> glob.matchesIgnoringCase(text)));
    }
}

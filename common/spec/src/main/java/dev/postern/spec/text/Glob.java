package dev.postern.spec.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text in which {@code *} stands for any run of characters, and {@code \*} for an asterisk. */
public record Glob(String text) {
    private static final Pattern WILDCARD = Pattern.compile("(?<!\\\\)\\*");

    public boolean isLiteral() {
        return !WILDCARD.matcher(text).find();
    }

    public boolean matches(String value) {
        if (text.indexOf('*') < 0) {
            return text.equals(value);
        }
        List<String> pieces = Stream.of(WILDCARD.split(text, -1))
                .map(piece -> piece.replace("\\*", "*"))
                .toList();
        if (pieces.size() == 1 || !value.startsWith(pieces.get(0))) {
            return pieces.size() == 1 && value.equals(pieces.get(0));
        }
        int at = pieces.get(0).length();
        for (String piece : pieces.subList(1, pieces.size() - 1)) {
            int found = value.indexOf(piece, at);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
        }
        return value.substring(at).endsWith(pieces.get(pieces.size() - 1));
    }

    /** Also ignores white space at the value's ends, which many providers drop. */
    public boolean matchesIgnoringCase(String value) {
        return new Glob(fold(text)).matches(fold(value.strip()));
    }

    private static String fold(String text) {
        return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}

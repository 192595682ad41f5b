package dev.postern.spec.call;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Removes held values, and text shaped like a credential, from a diagnostic. Only a whole value is recognized: were
 * its beginning redacted too, an Action could guess it one character at a time.
 */
final class Redactor {
    private static final String MARK = "[REDACTED]";
    private static final int SHORTEST_FORM = 4;

    /** In the order of application. Where a pattern has groups, only they are replaced. RE2 never backtracks. */
    private static final List<Pattern> SHAPES = Stream.of(
                    "(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----|$)",
                    "(?i)\\b(?:Bearer|Basic)\\s+[^\\s\"']+",
                    "eyJ[\\w-]+\\.[\\w-]+(?:\\.[\\w-]*)?",
                    "\\b(?:sk|pk|rk|gh[pousr]|github_pat|glpat|xox[abprs]|AKIA|ASIA|AIza|ya29)[\\w.-]{8,}",
                    "(?i)(?:(?:api|private)[_-]?key|secret|password|passwd|pwd|token|authorization|cookie|session|signature)"
                            + "\\\\?[\"']?\\s*[:=]\\s*"
                            + "(?:\"((?:[^\"\\\\]|\\\\.)*)|'((?:[^'\\\\]|\\\\.)*)|([^\\s,;&]+))",
                    "://([^\\s/?#]+)@")
            .map(Pattern::compile)
            .toList();

    private final SecretSearch search;

    Redactor(HeldValues held) {
        search = searchFor(held.secrets(), held.placedValues());
    }

    static SecretSearch searchFor(List<String> secrets, List<String> placed) {
        Stream<String> forms = Stream.concat(secrets.stream(), placed.stream())
                .flatMap(value -> SecretForms.of(value).stream())
                .filter(form -> form.codePointCount(0, form.length()) >= SHORTEST_FORM);
        return SecretSearch.ofFolded(Stream.concat(secrets.stream(), forms).toList());
    }

    String redact(String text) {
        // All values are found before any is replaced, so that one cannot cut an overlapping one in two.
        String redacted = replace(text, search.coverage(SecretSearch.fold(text)));
        for (Pattern shape : SHAPES) {
            redacted = replace(redacted, coverage(shape.matcher(redacted)));
        }
        return redacted;
    }

    private static BitSet coverage(Matcher matcher) {
        BitSet covered = new BitSet();
        while (matcher.find()) {
            for (int group = Math.min(1, matcher.groupCount()); group <= matcher.groupCount(); group++) {
                if (matcher.start(group) >= 0) {
                    covered.set(matcher.start(group), matcher.end(group));
                }
            }
        }
        return covered;
    }

    private static String replace(String text, BitSet covered) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(copied)) {
            result.append(text, copied, start).append(MARK);
            copied = covered.nextClearBit(start);
        }
        return result.append(text, copied, text.length()).toString();
    }
}

package dev.postern.spec.toml;

import dev.postern.spec.text.Rule;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps pasted credentials out of reviewed text. It errs toward refusing, and says only which shape it saw. */
public final class CredentialScan {
    private static final Pattern KEY = compile("secret|password|token|api_key|private_key|access_key|env");

    /** For every string of a manifest and every Action description. */
    public static final Rule VALUE = refusing("bearer\\s+[a-z0-9._~-]{12}", "\"Bearer\" and a long word")
            .and(refusing(
                    "(password|api[_-]?key|access[_-]?token|client[_-]?secret)\\s*[:=]\\s*\\S",
                    "a name such as password or api_key, then : or = and a value"))
            .and(refusing(
                    "(sk|ghp|github_pat|glpat|xox[baprs])[-_][a-z0-9_-]{12}",
                    "a prefix such as sk- or ghp_ and 12 more characters, even inside a word as in"
                            + " task-management-app"))
            .and(refusing("^\\s*(?-i:eyJ)[a-z0-9_-]{8,}\\.[a-z0-9_-]{8,}\\.[a-z0-9_-]{8,}\\s*$", "a JSON Web Token"));

    private CredentialScan() {}

    static boolean looksLikeCredential(String text) {
        return !VALUE.accepts(text);
    }

    public static void check(TomlField manifest) {
        scan(manifest.coded("manifest_credential"), List.of());
    }

    private static void scan(TomlField entry, List<String> parents) {
        entry.string().flatMap(VALUE::fault).ifPresent(entry::report);
        entry.elements().forEach(element -> scan(element, parents));
        boolean keysAreStoredInputIds = parents.equals(List.of("stored_inputs"));
        for (String key : entry.keys()) {
            if (!keysAreStoredInputIds && KEY.matcher(key).find()) {
                entry.get(key)
                        .report("is named like a credential, which never belongs in a manifest; declare a"
                                + " [stored_inputs.<id>] table, and a Captain supplies the value");
            }
            scan(entry.get(key), parents.isEmpty() ? List.of(key) : List.of(parents.get(0), key));
        }
    }

    private static Rule refusing(String regex, String shape) {
        return Rule.of(
                compile(regex).asPredicate().negate(),
                "looks like a credential (" + shape + "); if it is one, remove and revoke it, and if not, reword it");
    }

    private static Pattern compile(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
    }
}

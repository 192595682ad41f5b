package dev.postern.spec.call;

import dev.postern.spec.manifest.Credential;
import java.util.List;
import java.util.function.Predicate;

/** The opened credentials of one attempt, whatever their host. Build one for a single call or frame and let it go. */
public record HeldValues(List<ResolvedCredential> credentials) {
    public static final HeldValues NONE = new HeldValues(List.of());

    /** The same call with its credentials in their places, or the reason why one cannot be placed. */
    public Verdict place(Verdict.Admitted admitted) {
        Verdict verdict = admitted;
        for (Credential declared : admitted.credentials()) {
            if (verdict instanceof Verdict.Admitted call) {
                verdict = credentials.stream()
                        .filter(held -> held.key().equals(declared.key()))
                        .findFirst()
                        .map(held -> held.authenticate(call))
                        .orElseGet(() -> call.lacks(declared.title() + " has no value"));
            }
        }
        return verdict;
    }

    List<String> secrets() {
        return credentials.stream()
                .flatMap(held -> secretsOf(held).stream())
                .distinct()
                .toList();
    }

    /** The keys of the credentials for whose secrets {@code found} holds. */
    List<String> keysWhere(Predicate<List<String>> found) {
        return credentials.stream()
                .filter(held -> found.test(secretsOf(held)))
                .map(ResolvedCredential::key)
                .toList();
    }

    List<String> placedValues() {
        return credentials.stream().flatMap(held -> held.sent().stream()).toList();
    }

    private static List<String> secretsOf(ResolvedCredential held) {
        return held.secrets().filter(secret -> !secret.isEmpty()).toList();
    }
}

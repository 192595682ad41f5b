package dev.postern.spec.call;

import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.Secret;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A pasted secret without what pasting adds: white space and invisible characters at its ends, and the header's name and
 * the scheme, which Postern puts in front of it itself.
 */
public final class StoredValue {
    /** A shorter value turns up in ordinary replies, which are then discarded, and is easier to guess. */
    public static final int SAFE_LENGTH = 16;

    /** A value that carries a scheme of its own, because its Stored Input declares none. */
    private static final Pattern WITH_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9-]{1,19} +(\\S{8,})");

    private final StoredInput input;
    private final String value;

    private StoredValue(StoredInput input, String value) {
        this.input = input;
        this.value = value;
    }

    public static StoredValue of(StoredInput input, Secret pasted) {
        String value = trimmed(pasted.reveal());
        if (isSentAsHeader(input)) {
            value = without(input.slot().name() + ":", value, false);
        }
        if (input.hmac().isEmpty() && input.scheme().isPresent()) {
            // Twice, for a value that was copied from a request which had the scheme doubled.
            value = without(input.scheme().get(), without(input.scheme().get(), value, true), true);
        }
        return new StoredValue(input, value);
    }

    static boolean isSentAsHeader(StoredInput input) {
        return input.slot().location() == StoredInput.Location.HEADER
                && input.hmac().isEmpty();
    }

    public Secret secret() {
        return new Secret(value);
    }

    /** Why it cannot be stored, as the end of a sentence that starts with "The value". */
    public Optional<String> fault() {
        if (value.isEmpty()) {
            return Optional.of("is empty, apart from white space or a scheme");
        }
        return Grammar.STORED_VALUE
                .fault(value)
                .or(() -> Optional.of(
                                "has a character that an HTTP header cannot carry, such as a typographic quote or an invisible one; copy it again from the provider")
                        .filter(fault -> isSentAsHeader(input)
                                && !input.pair()
                                && !new Header(input.slot().name(), value).isSendable()));
    }

    public List<String> warnings() {
        return Unicode.length(value) >= SAFE_LENGTH
                ? List.of()
                : List.of("The value has fewer than " + SAFE_LENGTH
                        + " characters. Postern discards every reply that happens to contain it,"
                        + " and suspends it if results do. Use a longer one if the provider allows it.");
    }

    /** The texts that a provider may take for the secret itself, and so may echo. */
    Stream<String> echoes() {
        Matcher ownScheme = WITH_SCHEME.matcher(value);
        return ownScheme.matches() ? Stream.of(value, ownScheme.group(1)) : Stream.of(value);
    }

    private static String without(String prefix, String value, boolean wholeWord) {
        int length = prefix.length();
        boolean present = value.regionMatches(true, 0, prefix, 0, length)
                && (!wholeWord || value.length() == length || isBlank(value.codePointAt(length)));
        return present ? trimmed(value.substring(length)) : value;
    }

    private static String trimmed(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isBlank(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (start < end && isBlank(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static boolean isBlank(int codePoint) {
        return codePoint == ' ' || !Unicode.isVisible(codePoint);
    }

    @Override
    public String toString() {
        return "[value]";
    }
}

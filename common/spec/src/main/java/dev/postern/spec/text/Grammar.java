package dev.postern.spec.text;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The grammars that manifests, contracts and frames share. Lengths count code points. */
public final class Grammar {
    /** A regular expression for one character that a URL never needs to escape. */
    public static final String UNRESERVED = "[A-Za-z0-9._~-]";

    private static final Pattern LABEL = Pattern.compile("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?");
    private static final Set<String> PRIVATE_SUFFIXES =
            Set.of("arpa example home internal invalid lan local localdomain localhost onion test".split(" "));
    private static final String URL_CHARACTER = "[A-Za-z0-9._~!$&()*+,;=:@/-]";
    // Possessive, because java.util.regex recurses once for each turn of a group that can backtrack.
    private static final Pattern URL = Pattern.compile("https://([^/]++)(/(?:" + URL_CHARACTER
            + "|%(?!2E)[0-9A-F]{2})*+)(?:\\?(?:" + URL_CHARACTER + "|\\?|%[0-9A-F]{2})++)?");

    public static final Rule ID = length(64)
            .and(Rule.matching(
                    "[a-z][a-z0-9]*(-[a-z0-9]+)*",
                    "must start with a lowercase letter and hold only a-z, 0-9 and single inner hyphens,"
                            + " like list-issues"));

    public static final Rule HOST = Rule.of(
                    value -> isDomain(value) && lastLabel(value).charAt(0) >= 'a',
                    "must be a lowercase host name like api.example.com, with no scheme, port, path, wildcard"
                            + " or IP address. For a self-hosted API, the operator sets its address and port with postern.egress.host-map")
            .and(
                    Rule.of(
                            value -> !PRIVATE_SUFFIXES.contains(lastLabel(value)),
                            "must be a public host name, without a suffix such as .local, .internal, .test or .example. For a self-hosted API, use a public name on its certificate, and have the operator map it with postern.egress.host-map"));

    /** The name of an agent or a person. A token is too long to pass for one. */
    public static final Rule NAME = text(60).and(Rule.of(name -> !name.contains("*"), "must not contain *"));

    /** What a Stored Input may hold. */
    public static final Rule STORED_VALUE = Rule.matching(
            "[^\\p{Cc}\\p{Cs}]{1,1024}",
            "must be 1 to 1024 characters, without line breaks or other control characters");

    private Grammar() {}

    public static boolean isId(String value) {
        return ID.accepts(value);
    }

    /** Whether this is a public DNS name: no IP literal, port, wildcard or private suffix. */
    public static boolean isHost(String value) {
        return HOST.accepts(value);
    }

    /** One or more lowercase DNS labels joined by dots, 253 characters at most. */
    public static boolean isLabels(String value) {
        return value.length() <= 253 && Arrays.stream(value.split("\\.", -1)).allMatch(LABEL.asMatchPredicate());
    }

    /** {@link #isLabels}, and optionally a port other than 443, which is always left out. */
    public static boolean isAuthority(String value) {
        String[] parts = value.split(":", 2);
        return isLabels(parts[0])
                && (parts.length == 1
                        || (parts[1].matches("[1-9][0-9]{0,4}")
                                && Integer.parseInt(parts[1]) <= 65_535
                                && !parts[1].equals("443")));
    }

    /** Two or more labels, with any suffix. */
    public static boolean isDomain(String value) {
        return value.contains(".") && isLabels(value);
    }

    /** Whether a list of ids is in the one order that a contract allows. */
    public static boolean isSortedAndDistinct(List<String> ids) {
        return ids.equals(ids.stream().distinct().sorted().toList());
    }

    public static Rule length(int max) {
        return value -> {
            int length = Unicode.length(value);
            return length >= 1 && length <= max
                    ? Optional.empty()
                    : Optional.of("must have 1 to " + max + " characters, and has " + length);
        };
    }

    /** One line without controls, invisible characters or direction overrides. */
    public static Rule line(int max) {
        return length(max).and(only(c -> !isHidden(c))).and(trimmed());
    }

    /** Printable, composed text on one line. */
    public static Rule text(int max) {
        return length(max)
                .and(only(Unicode::isPrintable))
                .and(trimmed())
                .and(Rule.of(
                        Unicode::isComposed,
                        "must be in Unicode form NFC; write each accented letter as one character"));
    }

    /** {@link #text} that enters the message catalog as it is, where a brace would start a placeholder. */
    public static Rule plainText(int max) {
        return text(max).and(Rule.of(value -> !value.contains("{") && !value.contains("}"), "must not contain { or }"));
    }

    /** Printable text that may span lines and is not blank. */
    public static Rule prose(int max) {
        return length(max)
                .and(only(c -> c == '\n' || c == '\t' || Unicode.isPrintable(c)))
                .and(Rule.of(value -> !value.isBlank(), "must not be blank"));
    }

    /** An HTTPS address that is safe to show as a link: it reads the same to a person and to a browser. */
    public static Rule url(int max) {
        return length(max)
                .and(Rule.of(
                        Grammar::isUrl,
                        "must be an address like https://example.com/ with a public lowercase host (not xn--) and a"
                                + " path, and no port, user, #fragment, dot segment, space or lowercase %xx"));
    }

    private static boolean isUrl(String value) {
        Matcher url = URL.matcher(value);
        return url.matches()
                && isHost(url.group(1))
                && !("." + url.group(1)).contains(".xn--")
                && !(url.group(2) + "/").contains("/./")
                && !(url.group(2) + "/").contains("/../");
    }

    private static Rule only(IntPredicate allowed) {
        return value -> value.codePoints()
                .filter(allowed.negate())
                .mapToObj(c -> "must not contain " + (c == '\n' ? "a line break" : "the character " + Unicode.name(c)))
                .findFirst();
    }

    private static Rule trimmed() {
        return Rule.of(
                value -> !Unicode.isWhitespace(value.codePointAt(0))
                        && !Unicode.isWhitespace(value.codePointBefore(value.length())),
                "must not start or end with a space");
    }

    private static boolean isHidden(int c) {
        return Character.isISOControl(c)
                || (c >= 0x200B && c <= 0x200F)
                || (c >= 0x202A && c <= 0x202E)
                || (c >= 0x2060 && c <= 0x206F)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || c == 0xFEFF;
    }

    private static String lastLabel(String host) {
        return host.substring(host.lastIndexOf('.') + 1);
    }
}

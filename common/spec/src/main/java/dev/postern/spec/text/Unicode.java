package dev.postern.spec.text;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UCharacterCategory;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.Normalizer2;
import java.util.Locale;

/** Character properties as Unicode 16 defines them, whichever version the running JDK knows. */
public final class Unicode {
    private Unicode() {}

    /** The length in code points, which is what every bound on text counts. */
    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** Orders by code point, where {@link String#compareTo} orders by UTF-16 unit. */
    public static int compare(String left, String right) {
        int at = 0;
        while (at < left.length() && at < right.length() && left.codePointAt(at) == right.codePointAt(at)) {
            at += Character.charCount(left.codePointAt(at));
        }
        return at < left.length() && at < right.length()
                ? Integer.compare(left.codePointAt(at), right.codePointAt(at))
                : Integer.compare(left.length(), right.length());
    }

    /** Whether the text has no lone surrogate, and so can be written as UTF-8. */
    public static boolean isWellFormed(String text) {
        int at = 0;
        while (at < text.length()) {
            int c = text.codePointAt(at);
            if (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE) {
                return false;
            }
            at += Character.charCount(c);
        }
        return true;
    }

    /** The space, and everything outside the categories Other and Separator. */
    public static boolean isPrintable(int codePoint) {
        if (codePoint < 0x80) {
            return codePoint >= ' ' && codePoint <= '~';
        }
        return switch (UCharacter.getType(codePoint)) {
            case UCharacterCategory.CONTROL,
                    UCharacterCategory.FORMAT,
                    UCharacterCategory.SURROGATE,
                    UCharacterCategory.PRIVATE_USE,
                    UCharacterCategory.UNASSIGNED,
                    UCharacterCategory.SPACE_SEPARATOR,
                    UCharacterCategory.LINE_SEPARATOR,
                    UCharacterCategory.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    /** Printable, and not one of the marks and fillers that are drawn as nothing. */
    public static boolean isVisible(int codePoint) {
        return isPrintable(codePoint)
                && (codePoint < 0x80
                        || !UCharacter.hasBinaryProperty(codePoint, UProperty.DEFAULT_IGNORABLE_CODE_POINT));
    }

    /** JSON text that means the same, with an escape for each character that has no glyph of its own. */
    public static String spellInvisible(String json) {
        StringBuilder out = new StringBuilder();
        json.codePoints().forEach(codePoint -> {
            if (codePoint == '\n' || isVisible(codePoint)) {
                out.appendCodePoint(codePoint);
            } else {
                Character.toString(codePoint).chars().forEach(unit -> out.append("\\u%04x".formatted(unit)));
            }
        });
        return out.toString();
    }

    /** Without the characters that a person would not see. Other kinds of space become plain ones, and line breaks stay. */
    public static String visible(String text) {
        StringBuilder out = new StringBuilder();
        text.codePoints()
                .map(c -> c != '\n' && c != '\r' && isWhitespace(c) ? ' ' : c)
                .filter(c -> c == '\n' || isVisible(c))
                .forEach(out::appendCodePoint);
        return out.toString();
    }

    public static boolean isMark(int codePoint) {
        int category = UCharacter.getType(codePoint);
        return category == UCharacterCategory.NON_SPACING_MARK
                || category == UCharacterCategory.COMBINING_SPACING_MARK
                || category == UCharacterCategory.ENCLOSING_MARK;
    }

    static boolean isWhitespace(int codePoint) {
        return Character.isWhitespace(codePoint) || UCharacter.getType(codePoint) == UCharacterCategory.SPACE_SEPARATOR;
    }

    static boolean isComposed(String text) {
        return Normalizer2.getNFCInstance().isNormalized(text);
    }

    /** Names a character that cannot be shown: {@code U+00A0}. */
    public static String name(int codePoint) {
        return String.format(Locale.ROOT, "U+%04X", codePoint);
    }

    /** An author's text made fit for one line of a message: unprintable characters are named and the rest is cut. */
    public static String excerpt(String text, int maxLength) {
        StringBuilder out = new StringBuilder();
        text.codePoints()
                .limit(maxLength)
                .forEach(c -> out.append(isPrintable(c) ? Character.toString(c) : "<" + name(c) + ">"));
        return length(text) > maxLength ? out + "..." : out.toString();
    }
}

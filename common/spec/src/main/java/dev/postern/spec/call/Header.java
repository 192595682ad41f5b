package dev.postern.spec.call;

import java.util.Locale;

/** One HTTP field, with its name as it was spelled. Each character of the value stands for one byte. */
public record Header(String spelling, String value) {
    /** In lower case, for comparing. */
    public String name() {
        return spelling.toLowerCase(Locale.ROOT);
    }

    /** Whether the value can be sent as it is: no control character that could end the field, nothing past Latin-1. */
    boolean isSendable() {
        return value.chars().allMatch(c -> c == '\t' || (c >= 0x20 && c <= 0xFF && c != 0x7F));
    }

    int size() {
        return spelling.length() + value.length();
    }

    @Override
    public String toString() {
        return name();
    }
}

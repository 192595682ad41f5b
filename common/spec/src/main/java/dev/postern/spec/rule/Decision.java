package dev.postern.spec.rule;

import java.util.Locale;

/** What a rule says of a call, from the most lenient to the strictest. The strictest wins. */
public enum Decision {
    ALLOW,
    ASK,
    DENY;

    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}

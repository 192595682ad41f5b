package dev.postern.spec.admission;

import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * For a Stored Input's or a Service's id, the connection or credential set that an install uses there. A Captain gives its
 * name, and the Space makes that {@code NAME@REFERENCE}. Only the reference counts, so a later one of the same name is not bound.
 */
public record Bindings(Map<String, String> targets) {
    public static final Bindings NONE = new Bindings(Map.of());

    private static final int MAX = 32;

    public Bindings {
        targets = Collections.unmodifiableMap(new TreeMap<>(targets));
    }

    /** Reads {@code CREDENTIAL=NAME}. With no name, it asks for the binding to be removed. */
    public static Bindings parse(List<String> texts) {
        Map<String, String> targets = new TreeMap<>();
        for (String text : texts) {
            String[] parts = text.split("=", 2);
            if (parts.length != 2
                    || !Grammar.isId(parts[0].strip())
                    || text.length() > 256
                    || targets.put(parts[0].strip(), parts[1].strip()) != null
                    || targets.size() > MAX) {
                throw new InvalidValueException(
                        "a binding (--bind) is CREDENTIAL=NAME, such as api-key=forge. Give each credential once, and at most "
                                + MAX);
            }
        }
        return new Bindings(targets);
    }

    public List<String> texts() {
        return targets.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toList();
    }

    public Optional<String> reference(String credential) {
        return Optional.ofNullable(targets.get(credential))
                .map(target -> target.substring(target.lastIndexOf('@') + 1));
    }

    public Optional<String> name(String credential) {
        return Optional.ofNullable(targets.get(credential)).map(target -> target.replaceFirst("@[^@]*$", ""));
    }

    /** These, with what {@code newer} says in place of each that it names. It keeps a request for removal. */
    public Bindings and(Bindings newer) {
        Map<String, String> all = new TreeMap<>(targets);
        all.putAll(newer.targets);
        return new Bindings(all);
    }

    Bindings withoutRemoved() {
        return parse(texts().stream().filter(text -> !text.endsWith("=")).toList());
    }

    /** The credentials that the two do not bind alike. */
    public List<String> differences(Bindings other) {
        return and(other).targets.keySet().stream()
                .filter(credential -> !reference(credential).equals(other.reference(credential)))
                .toList();
    }
}

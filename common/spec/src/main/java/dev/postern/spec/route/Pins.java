package dev.postern.spec.route;

import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The values to which a Captain has fixed route parameters. A parameter that is not named here takes any value. */
public record Pins(Map<String, List<String>> values) {
    public static final Pins NONE = new Pins(Map.of());

    private static final int MAX_VALUES = 64;
    private static final Rule NAME = Rule.matching("[A-Za-z0-9_.-]{1,64}", "must be NAME=VALUE, such as owner=acme");

    public Pins {
        Map<String, List<String>> sorted = new TreeMap<>();
        values.forEach((name, allowed) -> {
            NAME.fault(name).ifPresent(Pins::refuse);
            allowed.forEach(
                    value -> Grammar.line(256).fault(value).ifPresent(fault -> refuse("has a value that " + fault)));
            sorted.put(name, allowed.stream().distinct().sorted().toList());
        });
        if (sorted.size() > MAX_VALUES
                || sorted.values().stream().mapToInt(List::size).sum() > MAX_VALUES) {
            throw new InvalidValueException("an install may have " + MAX_VALUES + " pins");
        }
        values = Collections.unmodifiableMap(sorted);
    }

    /** Reads texts such as {@code owner=acme}. A name that is repeated takes any of its values. */
    public static Pins parse(List<String> texts) {
        Map<String, List<String>> values = new HashMap<>();
        for (String text : texts) {
            String[] parts = text.split("=", 2);
            values.computeIfAbsent(parts.length == 2 ? parts[0].strip() : "", name -> new ArrayList<>())
                    .add(parts[parts.length - 1].strip());
        }
        return new Pins(values);
    }

    /** The reverse of {@link #parse}. */
    public List<String> texts() {
        return values.entrySet().stream()
                .flatMap(pin -> pin.getValue().stream().map(value -> pin.getKey() + "=" + value))
                .toList();
    }

    public Optional<List<String>> of(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public boolean admit(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .allMatch(given -> of(given.getKey())
                        .map(allowed -> allowed.contains(given.getValue()))
                        .orElse(true));
    }

    /** These, with each name of {@code newer} given its new values. */
    public Pins updatedBy(Pins newer) {
        Map<String, List<String>> merged = new HashMap<>(values);
        merged.putAll(newer.values);
        return new Pins(merged);
    }

    /** Whether these admit nothing that {@code other} does not. */
    public boolean isWithin(Pins other) {
        return other.values.entrySet().stream()
                .allMatch(pin ->
                        of(pin.getKey()).filter(pin.getValue()::containsAll).isPresent());
    }

    private static void refuse(String fault) {
        throw new InvalidValueException("a pin " + fault);
    }
}

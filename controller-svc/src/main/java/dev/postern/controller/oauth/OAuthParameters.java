package dev.postern.controller.oauth;

import static java.util.stream.Collectors.joining;

import dev.postern.spec.rule.FormFields;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.InvalidValueException;
import java.util.List;
import java.util.Optional;

/** The parameters of an OAuth request. As RFC 6749 has it, an empty one is absent and a repeated one is an error. */
public final class OAuthParameters {
    private final List<FormFields.Pair> pairs;

    public OAuthParameters(String encoded) {
        this.pairs = new FormFields(encoded).pairs();
    }

    public Optional<String> get(String name) {
        List<String> values = pairs.stream()
                .filter(pair -> pair.name().equals(name) && !pair.value().isEmpty())
                .map(FormFields.Pair::value)
                .toList();
        if (values.size() > 1) {
            throw new InvalidValueException(name + " is given more than once");
        }
        return values.stream().findFirst();
    }

    public String text(String name) {
        return get(name).orElse("");
    }

    /** The same in one spelling, which is safe within an address. */
    public String encoded() {
        return pairs.stream()
                .map(pair -> Percent.encode(pair.name()) + "=" + Percent.encode(pair.value()))
                .collect(joining("&"));
    }

    @Override
    public String toString() {
        return "[parameters]";
    }
}

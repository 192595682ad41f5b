package dev.postern.spec.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.toml.CredentialScan;
import dev.postern.spec.value.InvalidValueException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A reviewed sentence that an Assistant may show to a person.
 *
 * @param template the English text, with {@code {name}} for each parameter
 * @param maxLength what no rendering in any language exceeds
 */
public record Message(String id, String template, int maxLength, List<Parameter> parameters) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(" + Parameter.NAME + ")\\}");

    /** Why a translation cannot enter a pack. The rule follows its name ("must ...") and never repeats it. */
    public record Fault(String code, String rule) {}

    public Message {
        parameters = List.copyOf(parameters);
    }

    /** The English text with these values; throws {@link InvalidValueException} unless they fit the parameters. */
    public String render(JsonNode values) {
        return render(template, values);
    }

    /** Its first words, by which an author can find a template in the source, unless it may hold a credential. */
    public static String mention(String template) {
        return CredentialScan.VALUE.accepts(template)
                ? "the message \"" + Unicode.excerpt(template, 24) + "\""
                : "a message that looks like a credential";
    }

    /** Each parameter as a template writes it: {@code {name}}. */
    public List<String> placeholders() {
        return parameterNames().stream().map(name -> "{" + name + "}").toList();
    }

    /** How many characters a template may have beside its placeholders. */
    public int room() {
        return maxLength - parameters.stream().mapToInt(Parameter::maxLength).sum();
    }

    /** The first rule of a pack that this translation breaks. */
    public Optional<Fault> translationFault(String text) {
        Optional<String> unfit = Catalog.TEMPLATE.fault(text);
        if (unfit.isPresent()) {
            return Optional.of(new Fault("public_text", unfit.get()));
        } else if (!placeholdersMatch(text)) {
            return Optional.of(new Fault(
                    "translation_placeholders",
                    parameters.isEmpty()
                            ? "must not contain { or }"
                            : "must hold " + String.join(" and ", placeholders())
                                    + " exactly once, no other brace, and no combining mark right after a }"));
        } else if (longestRendering(text) > maxLength) {
            return Optional.of(new Fault(
                    "translation_budget",
                    "can reach " + longestRendering(text) + " characters where " + maxLength + " fit; shorten it by "
                            + (longestRendering(text) - maxLength)));
        }
        return Optional.empty();
    }

    String render(String translation, JsonNode values) {
        if (!values.isObject() || values.size() != parameters.size()) {
            throw new InvalidValueException("the message takes exactly the parameters " + parameterNames());
        }
        for (Parameter parameter : parameters) {
            if (!parameter.accepts(values.path(parameter.name()))) {
                throw new InvalidValueException("the parameter " + parameter.name() + " must be a valid "
                        + parameter.kind().wireName() + " of at most " + parameter.maxLength() + " characters");
            }
        }
        return PLACEHOLDER
                .matcher(translation)
                .replaceAll(found ->
                        Matcher.quoteReplacement(values.path(found.group(1)).asText()));
    }

    List<String> parameterNames() {
        return parameters.stream().map(Parameter::name).toList();
    }

    /** Each parameter once, no other brace, and no combining mark that would attach itself to a value. */
    boolean placeholdersMatch(String text) {
        String literal = PLACEHOLDER.matcher(text).replaceAll("");
        return !literal.contains("{")
                && !literal.contains("}")
                && PLACEHOLDER
                        .matcher(text)
                        .results()
                        .map(found -> found.group(1))
                        .sorted()
                        .toList()
                        .equals(parameterNames())
                && PLACEHOLDER
                        .matcher(text)
                        .results()
                        .noneMatch(
                                found -> found.end() < text.length() && Unicode.isMark(text.codePointAt(found.end())));
    }

    int longestRendering(String text) {
        return Unicode.length(PLACEHOLDER.matcher(text).replaceAll(""))
                + parameters.stream().mapToInt(Parameter::maxLength).sum();
    }
}

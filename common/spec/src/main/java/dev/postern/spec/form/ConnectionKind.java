package dev.postern.spec.form;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.stream.Stream;

/** The kinds of connection. Each is a profile of one credential form. */
public enum ConnectionKind {
    TOKEN,
    BASIC,
    CLIENT_CREDENTIALS,
    GITHUB_APP,
    AWS_SIGV4;

    public static final CredentialForm FORM = readForm();

    public static ConnectionKind named(String name) {
        return Stream.of(values())
                .filter(kind -> kind.wireName().equals(name))
                .findFirst()
                .orElseThrow(() -> new InvalidValueException("the kind must be one of "
                        + Stream.of(values()).map(ConnectionKind::wireName).toList()));
    }

    public String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public CredentialForm.Profile profile() {
        return FORM.profile(wireName()).orElseThrow();
    }

    /** The profile as the form has it, with what is only for display. */
    public JsonNode written() {
        return FORM.document().path("profiles").path(FORM.profiles().indexOf(profile()));
    }

    /** The values as texts without what pasting adds. Throws an {@link InvalidValueException} that names the field, and never a value. */
    public ObjectNode checked(JsonNode given) {
        ObjectNode values = StrictJson.object();
        given.forEachEntry((field, value) -> {
            String text = value.isArray()
                    ? value.valueStream().map(JsonNode::asText).collect(joining(","))
                    : value.isObject()
                            ? value.propertyStream()
                                    .map(member -> member.getKey() + ":"
                                            + member.getValue().asText())
                                    .collect(joining(","))
                            : value.asText("");
            // An empty list of repositories or permissions must not come to mean all of them.
            if (!text.isBlank() || value.isContainerNode()) {
                values.put(
                        field,
                        field.equals("password")
                                ? text
                                : text.replace("\uFEFF", "").strip());
            }
        });
        profile().check(values);
        if (values.path("user").asText().contains(":")) {
            throw new InvalidValueException("the value of user must not contain a colon");
        }
        return values;
    }

    private static CredentialForm readForm() {
        try (InputStream form = requireNonNull(ConnectionKind.class.getResourceAsStream("/postern-connections.json"))) {
            return CredentialForm.parse(form.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

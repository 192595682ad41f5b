package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Optional;

/** A submitted form, as the page's script sends it: each name with the list of its values. */
final class SubmittedForm {
    private final JsonNode fields;

    SubmittedForm(JsonBody body) {
        this.fields = body.json();
    }

    List<String> all(String name) {
        return fields.path(name).valueStream().map(JsonNode::asText).toList();
    }

    /** Empty for a field that was left blank, too. */
    Optional<String> optional(String name) {
        return all(name).stream().findFirst().filter(value -> !value.isEmpty());
    }

    String text(String name) {
        return optional(name).orElse("");
    }

    /** The lines of a text area that are not blank. */
    List<String> lines(String name) {
        return text(name).lines().filter(line -> !line.isBlank()).toList();
    }

    boolean has(String name) {
        return optional(name).isPresent();
    }

    /** The generation that the page showed. */
    long generation() {
        return optional("generation")
                .filter(text -> text.matches("[0-9]{1,18}"))
                .map(Long::valueOf)
                .orElse(0L);
    }

    /** The revision of what the page showed. A form without one matches nothing. */
    String revision() {
        return text("revision");
    }

    /** What the browser's authenticator answered. */
    JsonNode passkey() {
        return fields.path("passkey");
    }

    /** The fields of a credential form. A pasted value loses the white space around it, unless the page marked it as one where that can matter. */
    ObjectNode values() {
        ObjectNode values = StrictJson.object();
        for (String field : all("field")) {
            optional("value." + field)
                    .map(value -> all("verbatim").contains(field) ? value : value.strip())
                    .ifPresent(value -> values.put(field, value));
        }
        return values;
    }
}

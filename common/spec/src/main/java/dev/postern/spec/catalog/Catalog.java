package dev.postern.spec.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.toml.CredentialScan;
import dev.postern.spec.value.Digest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Every sentence that an Assistant can put before a person, fixed when it is built. */
public final class Catalog {
    /** That of an Assistant that asks nothing, and whose texts are not translated. */
    public static final Catalog EMPTY = new Catalog(List.of(), Digest.of(new byte[0]));

    static final Rule TEMPLATE = Grammar.text(500);
    private static final String PLACEHOLDER_RULE =
            "must hold each parameter once as {name}, no other brace, and no combining mark right after one";

    private static final int MAX_MESSAGES = 256;
    private static final int MAX_BYTES = 131_072;
    private static final int MAX_VALUES = 4096;
    private static final int MAX_PARAMETERS = 8;
    private static final Set<Integer> BOUNDS = Set.of(80, 120, 160, 500);

    private final List<Message> messages;
    private final Digest digest;

    private Catalog(List<Message> messages, Digest digest) {
        this.messages = List.copyOf(messages);
        this.digest = digest;
    }

    /** Reads a contract's {@code messages}; throws {@link RejectedException} with the first fault of each. */
    public static Catalog parse(JsonNode list) {
        if (!list.isArray() || list.isEmpty()) {
            throw refusal("catalog_shape", "\"messages\" must be a list with at least one message");
        }
        if (list.size() > MAX_MESSAGES || JsonMeasure.valueCount(list) > MAX_VALUES || size(list) > MAX_BYTES) {
            throw tooLarge();
        }
        List<Message> messages = new ArrayList<>();
        List<Finding> findings = new ArrayList<>();
        for (int i = 0; i < list.size(); i++) {
            try {
                messages.add(message(list.get(i), name(list.get(i), i)));
            } catch (RejectedException e) {
                findings.addAll(e.findings());
            }
        }
        if (!findings.isEmpty()) {
            throw new RejectedException(findings);
        }
        if (!Grammar.isSortedAndDistinct(messages.stream().map(Message::id).toList())) {
            throw refusal("catalog_order", "\"messages\" must be sorted by id, with none repeated");
        }
        return new Catalog(messages, Digest.of(CanonicalJson.write(list)));
    }

    /** The id of the message with this English template. */
    public static String idOf(String template) {
        return Digest.of(template.getBytes(UTF_8)).hex();
    }

    public List<Message> messages() {
        return messages;
    }

    public Optional<Message> message(String id) {
        return messages.stream().filter(message -> message.id().equals(id)).findFirst();
    }

    public Digest digest() {
        return digest;
    }

    /** Text with no canonical spelling has no size either, and is refused with the message that holds it. */
    private static int size(JsonNode list) {
        try {
            return CanonicalJson.write(list).length;
        } catch (MalformedJsonException e) {
            return 0;
        }
    }

    private static Message message(JsonNode node, String name) {
        Message message = shape(node, name);
        String template = message.template();
        TEMPLATE.fault(template).ifPresent(fault -> {
            throw refusal("public_text", name + " " + fault);
        });
        if (!message.id().equals(idOf(template))) {
            throw refusal("message_id", name + " must have the SHA-256 of its text as its id");
        }
        message = new Message(message.id(), template, message.maxLength(), parameters(node.get("params"), name));
        if (!message.placeholdersMatch(template)) {
            throw refusal("message_placeholders", name + " " + PLACEHOLDER_RULE);
        }
        if (message.longestRendering(template) > message.maxLength()) {
            throw refusal(
                    "message_budget",
                    name + " can reach " + message.longestRendering(template) + " characters where "
                            + message.maxLength() + " fit; shorten it or its parameters");
        }
        return message;
    }

    /** The message without its parameters, which are checked later and under a code of their own. */
    private static Message shape(JsonNode node, String name) {
        try {
            Members members = Members.of(node, "id", "msgid", "max_length", "params");
            members.array("params");
            int maxLength = (int) members.integer("max_length", 80, 500);
            if (!BOUNDS.contains(maxLength)) {
                throw new MalformedJsonException("\"max_length\" must be 80, 120, 160 or 500");
            }
            return new Message(members.text("id"), members.text("msgid"), maxLength, List.of());
        } catch (MalformedJsonException e) {
            throw refusal("message_shape", name + ": " + e.getMessage());
        }
    }

    private static List<Parameter> parameters(JsonNode list, String name) {
        try {
            List<Parameter> parameters = list.valueStream().map(Parameter::read).toList();
            if (parameters.size() > MAX_PARAMETERS
                    || !Grammar.isSortedAndDistinct(
                            parameters.stream().map(Parameter::name).toList())) {
                throw new MalformedJsonException(
                        "it may have up to " + MAX_PARAMETERS + " parameters, sorted by name with none repeated");
            }
            return parameters;
        } catch (MalformedJsonException e) {
            throw refusal("message_params", name + ": " + e.getMessage());
        }
    }

    private static String name(JsonNode message, int index) {
        String text = message.path("msgid").asText();
        return text.isEmpty() || !CredentialScan.VALUE.accepts(text)
                ? "messages[" + index + "]"
                : Message.mention(text);
    }

    private static RejectedException tooLarge() {
        return refusal(
                "catalog_bounds",
                "the catalog may have up to " + MAX_MESSAGES + " messages, " + MAX_VALUES + " JSON values and "
                        + MAX_BYTES + " bytes; use fewer or shorter texts");
    }

    private static RejectedException refusal(String code, String message) {
        return new RejectedException(new Finding(code, "shimpz.contract.json", message));
    }
}

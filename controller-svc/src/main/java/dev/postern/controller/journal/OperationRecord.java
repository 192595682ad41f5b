package dev.postern.controller.journal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is kept of an operation for the journal's retention. It is stored sealed, and never logged.
 *
 * @param input absent if the Team keeps no inputs
 * @param rule the sentence of the rule that decided before the first attempt
 * @param answers to its requests, in order
 */
public record OperationRecord(
        Optional<JsonNode> input, Optional<JsonNode> result, Optional<String> rule, List<Answer> answers) {
    static final OperationRecord EMPTY =
            new OperationRecord(Optional.empty(), Optional.empty(), Optional.empty(), List.of());

    /** How a person answered. */
    public enum Kind {
        APPROVED,
        DENIED,
        /** Gave a value. */
        ANSWERED;

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** {@code by} is the person's name. */
    public record Answer(String request, Kind kind, String by) {}

    /** Whoever last answered in this way. */
    public Optional<String> who(Kind kind) {
        return answers.stream()
                .filter(answer -> answer.kind() == kind)
                .map(Answer::by)
                .reduce((earlier, later) -> later);
    }

    OperationRecord withResult(Optional<JsonNode> value) {
        return new OperationRecord(input, value, rule, answers);
    }

    OperationRecord withRule(Optional<String> sentence) {
        return new OperationRecord(input, result, sentence, answers);
    }

    OperationRecord with(Answer answer) {
        return new OperationRecord(
                input,
                result,
                rule,
                Stream.concat(answers.stream(), Stream.of(answer)).toList());
    }

    static OperationRecord fromJson(JsonNode json) {
        return new OperationRecord(
                json.optional("input"),
                json.optional("result"),
                json.optional("rule").map(JsonNode::asText),
                json.path("answers")
                        .valueStream()
                        .map(each -> new Answer(
                                each.required("request").asText(),
                                Kind.valueOf(each.required("kind").asText()),
                                each.required("by").asText()))
                        .toList());
    }

    ObjectNode toJson() {
        ObjectNode json = StrictJson.object();
        input.ifPresent(value -> json.set("input", value));
        result.ifPresent(value -> json.set("result", value));
        rule.ifPresent(sentence -> json.put("rule", sentence));
        answers.forEach(each -> json.withArrayProperty("answers")
                .addObject()
                .put("request", each.request())
                .put("kind", each.kind().name())
                .put("by", each.by()));
        return json;
    }

    @Override
    public String toString() {
        return "[record]";
    }
}

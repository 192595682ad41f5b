package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.HttpRequestView;
import dev.postern.api.OperationView;
import dev.postern.api.ProblemView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.controller.journal.OperationRecord;
import dev.postern.controller.operation.Inbox;
import dev.postern.review.ReadableText;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import java.util.Optional;
import java.util.Set;

/** The data of the Inbox's cards. Each value has a box of its own, so that no text can pass for another member. */
final class RequestCards {
    private RequestCards() {}

    static ObjectNode open(RequestView request) {
        ObjectNode card = request.withFile(
                        request.file().map(file -> file.withName(Pages.exact(TextNode.valueOf(file.name())))))
                .toJson();
        card.set("rows", rows(request.input()));
        request.httpRequest().ifPresent(held -> card.set("http_request", httpRequest(held)));
        Views.each(request.earlierAnswers())
                .forEach(earlier -> card.withArrayProperty("earlier")
                        .addObject()
                        .put("name", earlier.question())
                        .put("value", Unicode.spellInvisible(earlier.answer())));
        return card.put(
                        "control",
                        request.alreadyStored().orElse(false)
                                ? "stored"
                                : request.kind().replace(':', '-'))
                .put(
                        "similar",
                        request.kind().equals("confirmation") && request.rule().isEmpty());
    }

    /** {@code word} names the sentence that says what became of it. */
    static ObjectNode closed(Optional<Inbox.Closed> found) {
        if (found.isEmpty()) {
            return StrictJson.object().put("word", "gone");
        }
        OperationView operation = found.get().operation();
        String disposition = operation.disposition().orElseThrow();
        String code = operation.error().map(ProblemView::code).orElse("");
        boolean withdrawn =
                Set.of("operation-stale", "token-revoked", "rule-denied").contains(code)
                        && disposition.matches("failed|refused");
        return operation
                .toJson()
                .retain("operation_id", "agent", "assistant", "action")
                .put("word", withdrawn ? "withdrawn" : disposition.equals("failed") ? "no_effect" : disposition)
                .put("reason", withdrawn ? operation.error().orElseThrow().detail() : null)
                .put("by", found.get().answer().map(OperationRecord.Answer::by).orElse(null));
    }

    static ObjectNode httpRequest(HttpRequestView request) {
        ObjectNode shown = request.toJson().put("body", request.bodySize() == 0 ? null : ReadableText.body(request));
        shown.set(
                "headers",
                StrictJson.strings(
                        request.headers().stream().map(ReadableText::line).toList()));
        ReadableText.fields(request).ifPresent(fields -> shown.set("rows", rows(fields)));
        return shown;
    }

    static ArrayNode rows(JsonNode object) {
        ArrayNode rows = StrictJson.array();
        ReadableText.rows(object)
                .forEach(row -> rows.addObject().put("name", row.name()).put("value", row.text()));
        return rows;
    }
}

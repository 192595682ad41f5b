package dev.postern.cli.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.HttpRequestView;
import dev.postern.api.OptionView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.cli.console.Table;
import dev.postern.review.ReadableText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A request as its Captain reads it. Nothing of the input is cut or left invisible: it is what will run. */
public final class RequestText {
    private RequestText() {}

    public static List<String> lines(RequestView request) {
        List<String> lines = new ArrayList<>();
        add(lines, "Request", request.id() + ", open until " + request.expiresAt());
        add(lines, "Operation", request.operationId());
        request.agent().ifPresent(name -> add(lines, "Agent", name));
        add(lines, "Action", action(request));
        lines.addAll(details(request));
        return lines;
    }

    /** The input, the file and the question, for where the operation is already named. */
    public static List<String> details(RequestView request) {
        List<String> lines = new ArrayList<>(Table.labelled("Input", exact(request.input())));
        request.file()
                .ifPresent(file -> add(
                        lines,
                        "File",
                        String.join("", exact(TextNode.valueOf(file.name()))),
                        file.mediaType() + ", " + file.size() + " bytes",
                        "sha256:" + file.sha256()));
        request.httpRequest().ifPresent(held -> lines.addAll(Table.labelled("Will send", httpRequest(held))));
        Views.each(request.earlierAnswers())
                .forEach(earlier -> lines.addAll(Table.labelled(
                        "Answered",
                        (earlier.question() + ": " + ReadableText.json(TextNode.valueOf(earlier.answer())))
                                .lines()
                                .toList())));
        request.rule().ifPresent(rule -> add(lines, "Rule", rule));
        request.stale().ifPresent(cause -> add(lines, "STALE", cause + ", so it can no longer run."));
        if (request.factorMissing().orElse(false)) {
            add(lines, "MISSING", "This proof is not set up. A Captain can set it up with `./postern factor`.");
        }
        if (request.alreadyStored().orElse(false)) {
            add(lines, "Stored", "This secret has been stored meanwhile. Approve to go on with it.");
        }
        add(lines, "Asks", request.title() + " (" + request.kind() + ")", request.description());
        request.label()
                .ifPresent(label -> add(lines, "Field", label + aside(request.placeholder()) + ": " + bounds(request)));
        List<String> options = new ArrayList<>();
        for (OptionView option : Views.each(request.options())) {
            options.add((options.size() + 1) + ". " + option.label() + aside(option.description()) + ", value "
                    + TextNode.valueOf(option.value()));
        }
        lines.addAll(Table.labelled("Options", options));
        request.storedInput()
                .ifPresent(stored -> add(
                        lines,
                        "Secret",
                        stored.id() + ", which is stored and sent only to " + stored.host(),
                        stored.label() + ": " + stored.description(),
                        stored.helpUrl()));
        Views.each(request.integrations())
                .forEach(grant -> add(lines, "Connect", grant.id() + " first, at " + request.url()));
        return lines;
    }

    /** A body that has fields is shown twice: readably, and as it is sent. */
    public static List<String> httpRequest(HttpRequestView request) {
        List<String> lines = new ArrayList<>(List.of(request.method() + " " + request.url()));
        request.headers().forEach(header -> lines.add(ReadableText.line(header)));
        if (request.bodySize() > 0) {
            ReadableText.fields(request).ifPresent(fields -> lines.addAll(exact(fields)));
            ReadableText.body(request).lines().forEach(line -> lines.add("body: " + line));
        }
        return lines;
    }

    static String action(RequestView request) {
        return request.assistant() + " " + request.action();
    }

    private static String bounds(RequestView request) {
        boolean required = request.required().orElse(false);
        return request.maxLength()
                .map(most -> Math.max(request.minLength().orElse(0L), required ? 1 : 0) + " to " + most + " characters")
                .or(() -> request.maxSelections()
                        .map(most -> request.minSelections().orElse(0L) + " to " + most + " options"))
                .orElse(required ? "one option" : "one option, or none");
    }

    private static List<String> exact(JsonNode value) {
        return ReadableText.json(value).lines().toList();
    }

    private static String aside(Optional<String> text) {
        return text.map(words -> " (" + words + ")").orElse("");
    }

    private static void add(List<String> lines, String label, String... text) {
        lines.addAll(Table.labelled(label, List.of(text)));
    }
}

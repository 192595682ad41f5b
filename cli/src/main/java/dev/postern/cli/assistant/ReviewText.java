package dev.postern.cli.assistant;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;

/** A review as a Captain reads it: where the Assistant can call, what each credential may do, each Action, and what changes. */
public final class ReviewText {
    private ReviewText() {}

    public static List<String> lines(JsonNode review) {
        JsonNode assistant = review.path("assistant");
        List<String> lines = new ArrayList<>();
        lines.add("%s (%s %s): %s"
                .formatted(
                        text(assistant, "name"),
                        text(assistant, "id"),
                        text(assistant, "version"),
                        text(assistant, "summary")));
        lines.add(row("By", list(assistant.path("creators"), ", ") + ", " + text(assistant, "github")));
        lines.add(row("Hosts", review.path("hosts").isEmpty() ? "none" : list(review.path("hosts"), ", ")));
        review.path("stored_inputs").forEach(input -> lines.addAll(storedInput(input)));
        review.path("integrations").forEach(grant -> lines.addAll(integration(grant)));
        lines.addAll(actions(review.path("actions")));
        lines.add(row("Python", text(review, "python") + " on " + text(review, "platform")));
        lines.addAll(dependencies(review.path("dependencies")));
        lines.add(row("Digest", text(review, "digest")));
        review.optional("plan").ifPresent(plan -> lines.addAll(NarrowingText.terms(plan)));
        if (review.has("upgrade")) {
            lines.add("");
            lines.addAll(upgrade(
                    review.path("upgrade"),
                    review.optional("plan").orElse(review.path("upgrade")).path("changes"),
                    text(review, "digest")));
        }
        return lines;
    }

    private static List<String> dependencies(JsonNode dependencies) {
        List<String> lines = new ArrayList<>();
        dependencies.forEach(each ->
                lines.add(row(lines.isEmpty() ? "Packages" : "", text(each, "name") + " " + text(each, "version"))));
        return lines.isEmpty() ? List.of(row("Packages", "none")) : lines;
    }

    /** It comes last, next to the question, and the mark begins the line, where no author's words can put one. */
    private static List<String> upgrade(JsonNode upgrade, JsonNode changes, String digest) {
        if (text(upgrade, "replaces").equals(digest) && changes.isEmpty()) {
            return List.of("This is the installed version.");
        }
        List<String> lines = new ArrayList<>();
        lines.add("Changes from the installed " + text(upgrade, "version") + " (" + text(upgrade, "replaces") + "):");
        int widenings = 0;
        for (JsonNode change : changes) {
            boolean widens = change.path("widens").asBoolean(true);
            widenings += widens ? 1 : 0;
            lines.add(row(widens ? "WIDENS" : "", text(change, "subject") + ": " + text(change, "description")));
        }
        lines.add(
                switch (widenings) {
                    case 0 -> "No change widens what it can reach, ask or do.";
                    case 1 -> "1 change WIDENS what it can reach, ask or do.";
                    default -> widenings + " changes WIDEN what it can reach, ask or do.";
                });
        return lines;
    }

    private static List<String> storedInput(JsonNode input) {
        List<String> lines = new ArrayList<>();
        lines.add(row("Secret", text(input, "id") + ", from " + text(input, "help_url")));
        lines.add(row("", "sent to " + text(input, "host") + " as " + text(input, "placement") + ", only with"));
        for (JsonNode route : input.path("routes")) {
            String selectors = route.path("query")
                    .valueStream()
                    .map(selector -> text(selector, "name") + "=" + list(selector.path("values"), "|"))
                    .collect(joining("&"));
            lines.add(row(
                    "",
                    "  %-6s %s%s"
                            .formatted(
                                    text(route, "method"),
                                    text(route, "path"),
                                    selectors.isEmpty() ? "" : "?" + selectors)));
        }
        return lines;
    }

    private static List<String> integration(JsonNode grant) {
        List<String> lines = new ArrayList<>();
        lines.add(row("OAuth", text(grant, "id") + ", scopes " + list(grant.path("scopes"), ", ")));
        if (grant.has("host")) {
            lines.add(row("", "sent to " + text(grant, "host") + ", only with"));
        }
        grant.path("routes").forEach(route -> lines.add(row("", "  " + route.asText())));
        return lines;
    }

    private static List<String> actions(JsonNode actions) {
        int width = actions.valueStream()
                .mapToInt(action -> text(action, "id").length())
                .max()
                .orElse(1);
        List<String> lines = new ArrayList<>();
        for (JsonNode action : actions) {
            List<String> credentials = new ArrayList<>();
            action.path("stored_inputs").forEach(id -> credentials.add(id.asText()));
            action.path("integrations").forEach(id -> credentials.add(id.asText()));
            // The author's words come last, where they cannot pass for one of the columns.
            lines.add(row(
                    lines.isEmpty() ? "Actions" : "",
                    String.join(
                            "  ",
                            pad(text(action, "id"), width),
                            pad(text(action, "effect"), "read_only".length()),
                            "[" + (credentials.isEmpty() ? "no secret" : String.join(", ", credentials)) + "]",
                            text(action, "description"))));
            if (!action.path("open_hosts").isEmpty()) {
                lines.add(row(
                        "",
                        "  may use any route of " + list(action.path("open_hosts"), ", ") + ", without a credential"));
            }
            if (!action.path("human_requests").isEmpty()) {
                lines.add(row("", "  may ask for " + list(action.path("human_requests"), ", ")));
            }
            action.path("input_files").forEach(name -> lines.add(row("", "  takes a file as " + name.asText())));
        }
        return lines;
    }

    static String row(String label, String value) {
        return "  " + pad(label, 9) + value;
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    private static String text(JsonNode object, String member) {
        return object.path(member).asText();
    }

    private static String list(JsonNode array, String separator) {
        return array.valueStream().map(JsonNode::asText).collect(joining(separator));
    }
}

package dev.postern.cli.assistant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.admission.Narrowing;
import java.util.ArrayList;
import java.util.List;

/** A narrowing in words. */
final class NarrowingText {
    private NarrowingText() {}

    static List<String> rows(Narrowing narrowing) {
        List<String> rows = new ArrayList<>();
        narrowing.only().ifPresent(ids -> rows.add(ReviewText.row("Only", String.join(", ", ids))));
        if (narrowing.readOnly()) {
            rows.add(ReviewText.row("Reads", "only: mutating Actions are hidden, and only GET and HEAD are sent"));
        }
        narrowing
                .allowPost()
                .forEach(id -> rows.add(ReviewText.row("POST", "allowed for " + id + ", though it is read_only")));
        return rows;
    }

    /** The limits of a plan, with the Actions that they hide. */
    static List<String> terms(JsonNode plan) {
        Narrowing narrowing = Narrowing.fromJson(plan.required("narrowing"));
        if (narrowing.equals(Narrowing.NONE)) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of("", "Narrowing that will apply:"));
        lines.addAll(rows(narrowing));
        plan.required("hidden").forEach(id -> lines.add(ReviewText.row("Hidden", id.asText())));
        return lines;
    }
}

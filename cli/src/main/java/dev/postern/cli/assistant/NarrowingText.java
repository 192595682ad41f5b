package dev.postern.cli.assistant;

import dev.postern.api.PlanView;
import dev.postern.api.Views;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.contract.Contract;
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
        narrowing.pins().texts().forEach(pin -> rows.add(ReviewText.row("Pinned", pin)));
        narrowing
                .bindings()
                .targets()
                .keySet()
                .forEach(id -> rows.add(ReviewText.row(
                        "Bound", id + " to " + narrowing.bindings().name(id).orElseThrow())));
        narrowing.featured().forEach(id -> rows.add(ReviewText.row("Featured", id)));
        return rows;
    }

    /** The limits of a plan, with the Actions that they hide. */
    static List<String> terms(PlanView plan) {
        Narrowing narrowing = Views.narrowing(plan.narrowing());
        if (narrowing.equals(Narrowing.NONE)) {
            return List.of();
        }
        List<String> lines = new ArrayList<>(List.of("", "Narrowing that will apply:"));
        lines.addAll(rows(narrowing));
        lines.addAll(listed("Hidden", plan.hidden(), "Actions"));
        lines.addAll(listed(
                "Unpinned",
                Views.each(plan.unpinned()).stream()
                        .map(route -> route + " lacks a pinned parameter, so that pin does not limit it")
                        .toList(),
                "routes"));
        return lines;
    }

    private static List<String> listed(String label, List<String> all, String things) {
        return all.size() <= Contract.MAX_LISTED
                ? all.stream().map(each -> ReviewText.row(label, each)).toList()
                : List.of(ReviewText.row(
                        label,
                        all.size() + " " + things + ", such as " + all.get(0) + ". The Admin's review lists them all"));
    }
}

package dev.postern.cli.console;

import dev.postern.api.CallView;
import dev.postern.api.FindingView;
import dev.postern.api.ProblemView;
import dev.postern.api.Views;
import dev.postern.spec.finding.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A problem document, and the calls of an operation, as a person reads them. */
public final class ProblemText {
    private ProblemText() {}

    /** One provider call, such as {@code GET api.github.com: answered 200}, with the reason if it went otherwise. */
    public static String call(CallView call) {
        return (call.method().orElse("") + " " + call.url().or(call::host).orElse("")).strip() + ": " + call.outcome()
                + (call.outcome().equals("answered") ? " " + call.status().orElseThrow() : ", " + call.reason())
                + call.rule().map(rule -> ". Rule: " + rule).orElse("");
    }

    /** What went wrong, with any findings and what the Action said of it. */
    public static List<String> cause(ProblemView problem) {
        List<String> lines = new ArrayList<>();
        List<String> detail = problem.detail().lines().toList();
        lines.add((detail.isEmpty() ? "failed" : detail.get(0)) + " [" + problem.code() + "]");
        detail.stream().skip(1).forEach(line -> lines.add("  " + line));
        for (FindingView finding : Views.each(problem.findings())) {
            OptionalInt number =
                    finding.line().stream().mapToInt(Long::intValue).findFirst();
            new Finding(finding.code(), finding.file(), number, finding.message())
                    .toString()
                    .lines()
                    .forEach(line -> lines.add("  " + line));
        }
        problem.failure()
                .ifPresent(failure -> (failure.errorType() + ": " + failure.message())
                        .lines()
                        .forEach(line -> lines.add("  | " + line)));
        return lines;
    }

    static List<String> lines(ProblemView problem) {
        List<String> lines = new ArrayList<>(cause(problem));
        lines.set(0, "postern: " + lines.get(0));
        Views.each(problem.calls()).forEach(call -> lines.add("  " + call(call)));
        problem.operationId()
                .ifPresent(id -> lines.add("  operation " + id
                        + (problem.outcome().equals(Optional.of("no_effect"))
                                ? ": nothing was changed"
                                : ": a write may have reached the provider, so check before you repeat it")));
        return lines;
    }
}

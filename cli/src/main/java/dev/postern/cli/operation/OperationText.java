package dev.postern.cli.operation;

import dev.postern.api.CallView;
import dev.postern.api.OperationView;
import dev.postern.cli.console.ProblemText;
import dev.postern.cli.console.Table;
import dev.postern.cli.outcome.Outcome;
import dev.postern.cli.request.RequestText;
import dev.postern.review.ReadableText;
import dev.postern.spec.value.TeamId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An operation's record as a person reads it: what was called, what was refused, and why. */
final class OperationText {
    private OperationText() {}

    static List<String> lines(TeamId team, OperationView operation) {
        List<String> lines = new ArrayList<>();
        add(lines, "Operation", operation.operationId());
        add(lines, "Action", operation.assistant() + " " + operation.action());
        add(lines, "Artifact", operation.digest());
        add(
                lines,
                "Started",
                operation.createdAt() + " by "
                        + operation
                                .agent()
                                .filter(name -> !name.equals(operation.caller()))
                                .map(name -> name + ", ")
                                .orElse("")
                        + operation.caller());
        add(lines, "Attempts", operation.attempts().toString());
        add(lines, "Status", operation.status());
        add(lines, "Rule", operation.rule().orElse(""));
        add(lines, "Approver", operation.approvedBy().orElse(""));
        add(lines, "Denied by", operation.deniedBy().orElse(""));
        operation
                .input()
                .filter(input -> operation.request().isEmpty())
                .ifPresent(input -> add(lines, "Input", ReadableText.json(input)));
        add(lines, "Resolver", operation.resolvedBy().orElse(""));
        add(
                lines,
                "Calls",
                operation.calls().isEmpty()
                        ? List.of("none")
                        : operation.calls().stream().map(ProblemText::call).toList());
        for (CallView call : operation.calls()) {
            if (Set.of("answered", "failed", "pending").contains(call.outcome())) {
                call.request().ifPresent(sent -> add(lines, "Sent", RequestText.httpRequest(sent)));
            }
        }
        operation.error().ifPresent(error -> add(lines, "Error", ProblemText.cause(error)));
        operation.result().ifPresent(result -> add(lines, "Result", result.toPrettyString()));
        operation.request().ifPresent(request -> lines.addAll(RequestText.details(request)));
        lines.addAll(new Outcome(team, operation).nextStep());
        return lines;
    }

    private static void add(List<String> lines, String label, String text) {
        add(lines, label, text.lines().toList());
    }

    private static void add(List<String> lines, String label, List<String> text) {
        lines.addAll(Table.labelled(label, text));
    }
}

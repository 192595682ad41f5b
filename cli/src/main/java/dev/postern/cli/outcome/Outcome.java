package dev.postern.cli.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.cli.CommandException;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.ProblemText;
import dev.postern.spec.value.TeamId;
import java.util.List;

/** Where an operation stands, told as the end of the command that started it or moved it on. */
public record Outcome(TeamId team, OperationView operation) {
    /** The exit status for an operation that has not ended, which a script must take for neither success nor failure. */
    public static final int OPEN_STATUS = 3;

    public String id() {
        return operation.operationId();
    }

    public boolean isOpen() {
        return status().equals("waiting") || status().equals("executing");
    }

    /** What the operation needs before it is settled, and the command for that. */
    public List<String> nextStep() {
        if (operation.request().isPresent()) {
            RequestView request = operation.request().get();
            return List.of(
                    "Operation " + id() + " waits for a Captain until " + request.expiresAt() + ":",
                    "  " + request.title() + " (" + request.kind() + ")",
                    "Answer it with: ./postern request answer " + team + " " + request.id());
        }
        return switch (status()) {
            case "executing" ->
                List.of(
                        "Operation " + id() + " is still executing.",
                        "Follow it with: ./postern operation show " + team + " " + id());
            case "uncertain" ->
                List.of(
                        "A write may have reached the provider. Look there, then say what you found:",
                        "  ./postern operation resolve " + team + " " + id() + " occurred|not_occurred");
            default -> List.of();
        };
    }

    /** Prints the result and returns true, or what it waits for and returns false. A failure is thrown. */
    public boolean report(Console console) {
        if (!isOpen() && !status().equals("completed")) {
            throw new CommandException(Views.failure(operation).toJson());
        }
        operation.calls().forEach(call -> console.note(ProblemText.call(call)));
        nextStep().forEach(console::note);
        if (!isOpen() && operation.result().isEmpty()) {
            console.note("The write occurred, but its result was lost.");
        }
        console.result(
                operation,
                operation
                        .result()
                        .map(JsonNode::toPrettyString)
                        .orElse("")
                        .lines()
                        .toList());
        return !isOpen();
    }

    private String status() {
        return operation.status();
    }
}

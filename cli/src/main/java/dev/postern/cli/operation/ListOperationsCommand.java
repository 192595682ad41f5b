package dev.postern.cli.operation;

import static java.util.stream.Collectors.joining;

import dev.postern.api.CallView;
import dev.postern.api.OperationListView;
import dev.postern.api.OperationView;
import dev.postern.api.ProblemView;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List a Team's operations, newest first.")
final class ListOperationsCommand extends TeamSubcommand {
    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description = "Only waiting, executing, completed, no_effect or uncertain.")
    private Optional<String> status = Optional.empty();

    @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "1 to 100; the default is 20.")
    private String limit;

    @Option(names = "--after", paramLabel = "ID", description = "Go on from this operation.")
    private Optional<Arguments.Issued> after = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        OperationListView page =
                environment.client().operations(team).list(status, after.map(Arguments.Issued::value), limit);
        console.result(
                page,
                Table.of(
                        page.operations(),
                        "No operations.",
                        "OPERATION ID, CREATED AT, ASSISTANT, ACTION, STATUS, NOTES",
                        each -> List.of(
                                each.operationId(),
                                each.createdAt(),
                                each.assistant(),
                                each.action(),
                                each.status(),
                                notes(each))));
        page.next().ifPresent(next -> console.note("For older ones, add --after " + next));
        return true;
    }

    /** The error's code, and how the calls went, as in {@code action-failed, 2 answered, 1 refused}. */
    private static String notes(OperationView operation) {
        List<String> outcomes =
                operation.calls().stream().map(CallView::outcome).toList();
        return Stream.concat(
                        operation.error().map(ProblemView::code).stream(),
                        outcomes.stream()
                                .distinct()
                                .map(outcome -> Collections.frequency(outcomes, outcome) + " " + outcome))
                .collect(joining(", "));
    }
}

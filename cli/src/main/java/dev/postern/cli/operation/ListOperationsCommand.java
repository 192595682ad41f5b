package dev.postern.cli.operation;

import static java.util.stream.Collectors.joining;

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
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "List a Team's operations, newest first.")
final class ListOperationsCommand extends TeamSubcommand {
    @Option(
            names = "--status",
            paramLabel = "STATUS",
            description =
                    "Only waiting, executing, completed, no_effect or uncertain, or one kind of no_effect: failed, denied, expired or refused.")
    private Optional<String> status = Optional.empty();

    @Option(names = "--agent", paramLabel = "NAME", description = "Only those of this agent.")
    private String agent = "";

    @Option(names = "--assistant", paramLabel = "ID", description = "Only those of this Assistant.")
    private String assistant = "";

    @Option(names = "--action", paramLabel = "GLOB", description = "Only those of this Action; * stands for any text.")
    private String action = "";

    @Option(
            names = "--target",
            paramLabel = "TEXT",
            description = "Only those with a request whose method and URL hold this text.")
    private String target = "";

    @Option(names = "--approver", paramLabel = "NAME", description = "Only those that this person answered.")
    private String approver = "";

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Only those from this time on: a duration such as 24h, or an ISO 8601 date or time.")
    private String since = "";

    @Option(names = "--until", paramLabel = "TIME", description = "Only those before this time.")
    private String until = "";

    @Option(names = "--refused", description = "Only those that a rule refused, or that had a call refused.")
    private boolean refused;

    @Option(names = "--limit", paramLabel = "N", defaultValue = "20", description = "1 to 100; the default is 20.")
    private String limit;

    @Option(names = "--after", paramLabel = "ID", description = "Go on from this operation.")
    private Optional<Arguments.Issued> after = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Map<String, String> query = new TreeMap<>(Map.of(
                "status",
                status.orElse(""),
                "agent",
                agent,
                "assistant",
                assistant,
                "action",
                action,
                "target",
                target,
                "approver",
                approver,
                "since",
                since,
                "until",
                until,
                "refused",
                refused ? "true" : "",
                "after",
                after.map(Arguments.Issued::value).orElse("")));
        query.values().removeIf(String::isEmpty);
        query.put("limit", limit);
        OperationListView page = environment.client().operations(team).list(query);
        console.result(
                page,
                Table.of(
                        page.operations(),
                        "No operations.",
                        "OPERATION ID, CREATED AT, ASSISTANT, ACTION, STATUS, AGENT, NOTES",
                        each -> List.of(
                                each.operationId(),
                                each.createdAt(),
                                each.assistant(),
                                each.action(),
                                each.status(),
                                each.agent().orElse(each.caller()),
                                notes(each))));
        page.next().ifPresent(next -> console.note("For older ones, add --after " + next));
        return true;
    }

    /** The error's code, and how the calls went, as in {@code action-failed, 2 answered, 1 refused}. */
    private static String notes(OperationView operation) {
        List<String> outcomes = operation.calls().stream()
                .map(call -> call.outcome()
                        + call.status()
                                .filter(status -> status >= 400)
                                .map(status -> " " + status)
                                .orElse(""))
                .toList();
        return Stream.concat(
                        Stream.of(
                                        operation.error().map(ProblemView::code),
                                        operation.approvedBy().map(name -> "approved by " + name),
                                        operation.deniedBy().map(name -> "denied by " + name))
                                .flatMap(Optional::stream),
                        outcomes.stream()
                                .distinct()
                                .map(outcome -> Collections.frequency(outcomes, outcome) + " " + outcome))
                .collect(joining(", "));
    }
}

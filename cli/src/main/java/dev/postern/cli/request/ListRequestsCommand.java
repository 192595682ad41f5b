package dev.postern.cli.request;

import dev.postern.api.RequestListView;
import dev.postern.api.RequestView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import dev.postern.spec.text.Unicode;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List a Team's open requests.")
final class ListRequestsCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        RequestListView open = environment.client().operations(team).requests();
        console.result(
                open,
                Table.of(
                        open.requests(),
                        "No request is open.",
                        "ID, EXPIRES AT, AGENT, ASSISTANT, ACTION, KIND, TARGET, TITLE",
                        each -> List.of(
                                each.id(),
                                each.expiresAt(),
                                each.agent().orElse(""),
                                each.assistant(),
                                each.action(),
                                each.kind(),
                                target(each),
                                each.title())));
        return true;
    }

    /** The request that waits or, if the question is about the whole operation, the start of its input. */
    private static String target(RequestView request) {
        return Unicode.excerpt(
                request.httpRequest()
                        .map(held -> held.method() + " " + held.url())
                        .orElse(request.input().toString()),
                80);
    }
}

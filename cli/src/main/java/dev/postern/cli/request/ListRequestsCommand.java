package dev.postern.cli.request;

import dev.postern.api.RequestListView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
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
                        "ID, EXPIRES AT, ASSISTANT, ACTION, KIND, TITLE",
                        each -> List.of(
                                each.id(),
                                each.expiresAt(),
                                each.assistant(),
                                each.action(),
                                each.kind(),
                                each.title())));
        return true;
    }
}

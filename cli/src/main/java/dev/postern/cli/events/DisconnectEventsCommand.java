package dev.postern.cli.events;

import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "disconnect", description = "Remove the Team's user from the broker. Its topics are kept.")
final class DisconnectEventsCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(environment.client().events(team).disconnect(), List.of(team + " can no longer read events."));
        return true;
    }
}

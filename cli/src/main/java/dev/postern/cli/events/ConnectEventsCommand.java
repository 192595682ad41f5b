package dev.postern.cli.events;

import dev.postern.api.EventsView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "connect",
        description = "Create the Team's user at the broker, or give it a new password.",
        footer = "%nThe password is shown once. With --json, it prints brokers, mechanism, user, prefix, topics"
                + " and password.")
final class ConnectEventsCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        EventsView events = environment.client().events(team).connect();
        console.result(events, EventsText.lines(events));
        return true;
    }
}

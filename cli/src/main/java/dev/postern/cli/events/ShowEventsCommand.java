package dev.postern.cli.events;

import dev.postern.api.EventsView;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "show",
        description = "Show a Team's brokers, topics and shares.",
        footer = "%nWith --json, it prints brokers, mechanism, user, prefix, topics and shares.")
final class ShowEventsCommand extends TeamSubcommand {
    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        EventsView events = environment.client().events(team).read();
        console.result(events, EventsText.lines(events));
        return true;
    }
}

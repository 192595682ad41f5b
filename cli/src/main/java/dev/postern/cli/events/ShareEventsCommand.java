package dev.postern.cli.events;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "share", description = "Let another Team read one topic.")
final class ShareEventsCommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "TOPIC", description = "The topic's full name, such as acme.operations.")
    private String topic;

    @Parameters(index = "2", paramLabel = "READER", description = "The id of the Team that may read it.")
    private TeamId reader;

    @Option(names = "--revoke", description = "Stop sharing the topic.")
    private boolean revoke;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        JsonNode share = environment.client().events(team).share(topic, reader, !revoke);
        console.result(share, List.of(reader + (revoke ? " can no longer read " : " can read ") + topic + "."));
        return true;
    }
}

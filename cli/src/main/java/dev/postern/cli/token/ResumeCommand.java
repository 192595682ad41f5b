package dev.postern.cli.token;

import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "resume", description = "End a pause. An agent that was paused by name is resumed by name.")
public final class ResumeCommand extends TeamSubcommand {
    @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent.")
    private Optional<String> agent = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(
                environment.client().access(team).setPaused(agent, false),
                List.of("Resumed " + agent.orElse("Team " + team) + "."));
        return true;
    }
}

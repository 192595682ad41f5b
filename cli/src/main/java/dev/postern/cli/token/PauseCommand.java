package dev.postern.cli.token;

import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pause", description = "Stop a Team's agents at once. Their tokens, rules and open requests stay.")
public final class PauseCommand extends TeamSubcommand {
    @Option(names = "--agent", paramLabel = "NAME", description = "Only this agent.")
    private Optional<String> agent = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        console.result(
                environment.client().access(team).setPaused(agent, true),
                List.of("Paused " + agent.orElse("every agent of Team " + team) + ". To go on: ./postern resume " + team
                        + agent.map(name -> " --agent '" + name + "'").orElse("")));
        return true;
    }
}

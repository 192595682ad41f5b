package dev.postern.cli.lifecycle;

import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.local.Home;
import dev.postern.local.Supervisor;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "down", description = "Stop the local Space. Its state is kept.")
public final class DownCommand extends Subcommand {
    private static final Duration STOP_LIMIT = Duration.ofMinutes(2);

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Home home = environment.home();
        Optional<Supervisor> running = Supervisor.of(home);
        if (running.isPresent()) {
            stop(home, running.get().pid());
        }
        Supervisor.lastFailures(home).forEach(console::warn);
        console.result(
                StrictJson.object().put("was_running", running.isPresent()),
                List.of((running.isPresent() ? "Stopped the Space in " : "No Space was running in ") + home.directory()
                        + "."));
        return true;
    }

    private static void stop(Home home, long pid) throws IOException, InterruptedException {
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy);
        Instant limit = Instant.now().plus(STOP_LIMIT);
        while (Supervisor.of(home).filter(found -> found.pid() == pid).isPresent()) {
            if (Instant.now().isAfter(limit)) {
                throw new CommandException(
                        "space-failed", "the Space did not stop within two minutes. To force it, kill process " + pid);
            }
            Thread.sleep(50);
        }
    }
}

package dev.postern.cli.lifecycle;

import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.space.Home;
import dev.postern.cli.space.Installation;
import dev.postern.cli.space.LocalSpace;
import dev.postern.cli.space.Ports;
import dev.postern.cli.space.Service;
import dev.postern.cli.space.SpaceException;
import dev.postern.cli.space.Supervisor;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start a lasting local Space, with its state in POSTERN_HOME.")
public final class UpCommand extends Subcommand {
    @Option(names = "--detach", description = "Return once the Space is ready, and leave it running.")
    private boolean detach;

    @Option(names = "--with", paramLabel = "SERVICE", description = "Also start an optional Service: postgresql.")
    private List<String> extras = new ArrayList<>();

    @Option(names = "--native", description = "Run the four services as native executables.")
    private boolean compiled;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Home home = environment.home();
        Ports ports = environment.ports();
        if (!extras.stream().allMatch("postgresql"::equals)) {
            throw new SpaceException("--with takes postgresql, the only optional Service");
        }
        boolean withPostgresql = !extras.isEmpty();
        Installation installation = compiled ? Installation.current().allNative() : Installation.current();
        if (detach) {
            Optional<Supervisor> running = Supervisor.of(home).filter(Supervisor::ready);
            if (running.isPresent()) {
                if (withPostgresql && Ports.isFree(running.get().ports().postgresqlService())) {
                    throw new SpaceException("the Space is running without postgresql. Run `./postern down` first");
                }
                console.note("The Space was already running. Changed settings apply after `./postern down`.");
                announce(console, home, running.get().ports(), "`./postern down`");
            } else {
                console.note("Starting PostgreSQL and four services...");
                DetachedSpace.start(installation, home, withPostgresql);
                announce(console, home, ports, "`./postern down`");
            }
            return true;
        }
        console.note("Starting PostgreSQL and four services...");
        try (LocalSpace space =
                LocalSpace.start(installation, home, ports, List.of(Service.values()), withPostgresql)) {
            Runtime.getRuntime().addShutdownHook(new Thread(space::close));
            announce(console, home, ports, "Ctrl-C");
            space.supervise();
            return true;
        }
    }

    private static void announce(Console console, Home home, Ports ports, String stop) {
        String url = ports.url(Service.CONTROLLER).toString();
        console.result(
                StrictJson.object().put("url", url).put("home", home.directory().toString()),
                List.of(
                        "Postern is up at " + url,
                        "Its state is in " + home.directory() + ". Stop it with " + stop + "."));
    }
}

package dev.postern.cli.lifecycle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.EnrolmentListView;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.passkey.EnrolmentText;
import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.LocalSpace;
import dev.postern.local.Outage;
import dev.postern.local.Ports;
import dev.postern.local.Service;
import dev.postern.local.SpaceException;
import dev.postern.local.Supervisor;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "up", description = "Start Postern on this machine. Its state is kept in POSTERN_HOME.")
public final class UpCommand extends Subcommand {
    @Option(names = "--detach", description = "Return once the Space is ready, and leave it running.")
    private boolean detach;

    @Option(names = "--with", paramLabel = "SERVICE", description = "Also start an optional Service: postgresql.")
    private List<String> extras = new ArrayList<>();

    @Option(names = "--native", description = "Run the four services as native executables.")
    private boolean compiled;

    @Option(names = "--no-links", description = "Print no enrolment link, as when the output goes to a log.")
    private boolean noLinks;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Home home = environment.home();
        Ports ports = environment.ports();
        if (!extras.stream().allMatch("postgresql"::equals)) {
            throw new SpaceException("--with takes postgresql, the only optional Service");
        }
        boolean withPostgresql = !extras.isEmpty();
        Installation installation = compiled ? Installation.current().allNative() : Installation.current();
        Optional<Supervisor> running = detach ? awaitRestarts(home) : Supervisor.of(home);
        (running.isPresent() ? running.get().describeOutages() : Supervisor.lastFailures(home)).forEach(console::warn);
        if (detach) {
            if (running.filter(Supervisor::ready).isPresent()) {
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
        try (LocalSpace space = LocalSpace.start(
                installation, home, ports.avoidingOthers(), List.of(Service.values()), withPostgresql)) {
            Runtime.getRuntime().addShutdownHook(new Thread(space::close));
            announce(console, home, ports, "Ctrl-C");
            space.supervise(new Console(false)::note);
            return true;
        }
    }

    /** The home's supervisor, once no process is down. Each restart succeeds or counts as a failure, so the wait ends. */
    private static Optional<Supervisor> awaitRestarts(Home home) throws IOException, InterruptedException {
        while (true) {
            Optional<Supervisor> running = Supervisor.of(home);
            List<Outage> down = running.stream()
                    .flatMap(supervisor -> supervisor.outages().stream())
                    .filter(Outage::down)
                    .toList();
            if (down.isEmpty()) {
                return running;
            }
            if (down.stream().anyMatch(Outage::keepsDying)) {
                throw new SpaceException(String.join("\n", running.orElseThrow().describeOutages()));
            }
            Thread.sleep(100);
        }
    }

    private void announce(Console console, Home home, Ports ports, String stop) throws InterruptedException {
        URI url = ports.url(Service.CONTROLLER);
        ObjectNode result = StrictJson.object()
                .put("url", url.toString())
                .put("home", home.directory().toString());
        List<String> lines = new ArrayList<>(List.of(
                "Postern is up at " + url, "Its state is in " + home.directory() + ". Stop it with " + stop + "."));
        if (!noLinks) {
            try {
                EnrolmentListView links = new SpaceClient(url, home.operatorToken()).enrolments();
                result.setAll(links.toJson());
                lines.addAll(List.of("", "The Admin is at " + links.adminUrl()));
                links.enrolments().forEach(enrolment -> lines.addAll(EnrolmentText.lines(enrolment)));
            } catch (CommandException e) {
                // The Space runs all the same, so this is no reason to stop it.
                console.note("No enrolment link could be made: " + e.problem().detail());
            }
        }
        console.result(result, lines);
    }
}

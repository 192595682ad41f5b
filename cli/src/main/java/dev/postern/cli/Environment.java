package dev.postern.cli;

import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.local.Home;
import dev.postern.local.Ports;
import dev.postern.local.Service;
import dev.postern.local.Supervisor;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The environment variables that say which Space a command means. An empty variable counts as unset. */
public record Environment(Map<String, String> variables) {
    public Home home() {
        return new Home(get("POSTERN_HOME")
                .map(Path::of)
                .orElseGet(() -> Path.of(get("HOME").orElse(System.getProperty("user.home")), ".local/state/postern")));
    }

    public Ports ports() {
        String offset = get("POSTERN_PORT_OFFSET").orElse("0");
        return new Ports(offset.matches("[0-9]{1,5}") ? Integer.parseInt(offset) : -1);
    }

    /** Whether {@link #client} means the Space that runs in {@link #home}. */
    public boolean isLocal() {
        return get("POSTERN_URL").isEmpty();
    }

    /**
     * The operator token of the home goes only to the Space that is running in that home. If a process of that Space is
     * failing, a warning on standard error says which.
     */
    public SpaceClient client() throws IOException {
        Optional<Secret> token = token();
        Optional<String> url = get("POSTERN_URL");
        if (url.isPresent()) {
            return new SpaceClient(
                    address(url.get()),
                    token.orElseThrow(() -> invalid("POSTERN_URL is set, so set POSTERN_TOKEN too")));
        }
        Supervisor local = reachableSupervisor();
        return new SpaceClient(local.ports().url(Service.CONTROLLER), token.orElseGet(home()::operatorToken));
    }

    public Optional<Secret> token() {
        return get("POSTERN_TOKEN").map(Environment::checked);
    }

    private Supervisor reachableSupervisor() throws IOException {
        Optional<Supervisor> running = Supervisor.of(home());
        if (running.isEmpty()) {
            List<String> lines = new ArrayList<>(List.of("no Space is running in " + home().directory()
                    + ". Start one with `./postern up --detach`, or set POSTERN_URL and POSTERN_TOKEN"));
            lines.addAll(Supervisor.lastFailures(home()));
            throw new CommandException("space-not-running", String.join("\n", lines));
        }
        Supervisor local = running.get();
        if (!local.ready()) {
            throw new CommandException(
                    "space-not-running", "the Space in " + home().directory() + " is still starting");
        }
        // While the controller is down, its port could be another program's.
        if (local.outages().stream()
                .anyMatch(outage -> outage.down() && outage.name().equals(Service.CONTROLLER.module()))) {
            throw new CommandException("space-unreachable", String.join("\n", local.describeOutages()));
        }
        local.describeOutages().forEach(new Console(false)::warn);
        return local;
    }

    private Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    private static Secret checked(String text) {
        if (!text.matches("[!-~]+")) {
            throw invalid("POSTERN_TOKEN must be the token alone, without spaces or line breaks");
        }
        return new Secret(text);
    }

    private static URI address(String text) {
        CommandException malformed =
                invalid("POSTERN_URL must be a Space's address, such as https://postern.example.com");
        if (!text.matches("https?://[^@?#]+")) {
            throw malformed;
        }
        URI url;
        try {
            url = new URI(text.replaceFirst("/+$", ""));
        } catch (URISyntaxException e) {
            throw malformed;
        }
        if (url.getHost() == null) {
            throw malformed;
        }
        if (url.getScheme().equals("http") && !url.getHost().matches("localhost|127(\\.[0-9]+){3}|\\[::1]")) {
            throw invalid("POSTERN_URL must use https unless it is this machine, since requests carry secrets");
        }
        return url;
    }

    private static CommandException invalid(String detail) {
        return new CommandException("environment-invalid", detail);
    }
}

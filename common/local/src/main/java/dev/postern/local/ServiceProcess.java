package dev.postern.local;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One running process of a service. Closing it stops the process. */
public final class ServiceProcess implements AutoCloseable {
    private final URI url;
    private final URI discoveryUrl;
    private final Child child;
    private final Path directory;
    private final Path audit;

    ServiceProcess(URI url, URI discoveryUrl, Child child, Path directory, Path audit) {
        this.url = url;
        this.discoveryUrl = discoveryUrl;
        this.child = child;
        this.directory = directory;
        this.audit = audit;
    }

    /** Runs a service in the directory of the instance called {@code name}, whose settings have been written. */
    static Child spawn(String title, List<String> program, Home home, String name) throws IOException {
        List<String> command = new ArrayList<>(Child.endingWithUs("KILL"));
        command.addAll(program);
        return Child.start(
                title,
                command,
                home.instance(name),
                Map.of("QUARKUS_CONFIG_LOCATIONS", ServiceSettings.FILE),
                home.log(name));
    }

    /** Throws {@link SpaceException}, with the cause from the log, if the process ends first. */
    public ServiceProcess awaitHealthy() {
        child.awaitReady(this::isHealthy);
        return this;
    }

    public URI url() {
        return url;
    }

    public URI discoveryUrl() {
        return discoveryUrl;
    }

    public Process process() {
        return child.process();
    }

    /** What this process has logged so far. */
    public String output() {
        return child.output();
    }

    /** Its working directory, with its settings and, under {@code sandbox/}, any unpacked artifacts. */
    public Path directory() {
        return directory;
    }

    public Path auditFile() {
        return audit;
    }

    /** Ends the process with SIGKILL, as a crash would. */
    public void kill() {
        child.kill();
    }

    @Override
    public void close() {
        child.stop();
    }

    Child child() {
        return child;
    }

    Restarter restarter(List<Integer> ports, Optional<Restarter> database) {
        return new Restarter(child, this::isHealthy, ports, database);
    }

    public boolean isHealthy() {
        try {
            HttpURLConnection request = (HttpURLConnection)
                    discoveryUrl().resolve("/healthz").toURL().openConnection(Proxy.NO_PROXY);
            request.setConnectTimeout(1_000);
            request.setReadTimeout(5_000);
            try {
                return request.getResponseCode() == 200;
            } finally {
                request.disconnect();
            }
        } catch (IOException notYet) {
            return false;
        }
    }
}

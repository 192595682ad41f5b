package dev.postern.cli.lifecycle;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import dev.postern.cli.CommandException;
import dev.postern.cli.Postern;
import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.local.Supervisor;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;

/** Runs {@code postern up} in a session of its own, where it outlives this process and its terminal. */
final class DetachedSpace {
    private DetachedSpace() {}

    /** Returns once the Space is ready, or throws what the supervisor failed with. */
    static void start(Installation installation, Home home, boolean withPostgresql)
            throws IOException, InterruptedException {
        home.claim();
        Path log = PrivateFiles.touch(home.log("supervisor"));
        ProcessBuilder builder = new ProcessBuilder(
                        "setsid",
                        Installation.java(),
                        "-Xmx128m",
                        installation.options("cli"),
                        "-Dpostern.root=" + installation.root(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Postern.class.getName(),
                        "up",
                        "--no-links",
                        "--json")
                .redirectInput(new File("/dev/null"))
                .redirectError(Redirect.appendTo(log.toFile()));
        if (withPostgresql) {
            builder.command().add("--with=postgresql");
        }
        builder.environment().remove("POSTERN_TOKEN");
        builder.environment()
                .put(
                        "POSTERN_NATIVE",
                        installation.nativeServices().stream().map(Service::id).collect(joining(",")));
        Process supervisor = builder.start();
        while (!supervisor.waitFor(100, MILLISECONDS)) {
            if (Supervisor.of(home)
                    .filter(found -> found.ready() && found.pid() == supervisor.pid())
                    .isPresent()) {
                return;
            }
        }
        try {
            throw new CommandException(
                    StrictJson.parse(supervisor.getInputStream().readAllBytes()));
        } catch (MalformedJsonException e) {
            throw new CommandException("space-failed", "the Space stopped while starting; see " + log);
        }
    }
}

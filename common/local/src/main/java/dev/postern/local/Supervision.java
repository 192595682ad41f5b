package dev.postern.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** What a supervisor does over and over: restart what has ended, record that for other commands, and rotate the logs. */
final class Supervision {
    private final Home home;
    private final Ports ports;
    private final List<Restarter> restarters;
    private final Consumer<String> report;
    private final LogRotation rotation;
    private List<Outage> recorded = List.of();
    private boolean failing;

    Supervision(Home home, Ports ports, List<Restarter> restarters, Consumer<String> report) {
        this.home = home;
        this.ports = ports;
        this.restarters = List.copyOf(restarters);
        this.report = report;
        this.rotation = new LogRotation(home, LogRotation.MAX_BYTES, report);
    }

    /** A file error, as on a full disk, is reported once and does not end the Space. */
    void check(Instant now) {
        try {
            restarters.forEach(restarter -> restarter.check(now, report));
            rotation.rotateFullFiles();
            List<Outage> outages = restarters.stream()
                    .flatMap(restarter -> restarter.outage().stream())
                    .toList();
            if (!outages.equals(recorded)) {
                Supervisor.announce(home, ports, true, outages);
                recorded = outages;
            }
            failing = false;
        } catch (IOException | UncheckedIOException e) {
            if (!failing) {
                report.accept("the supervisor cannot use its files in " + home.directory() + ": " + e);
            }
            failing = true;
        }
    }
}

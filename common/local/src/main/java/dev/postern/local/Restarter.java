package dev.postern.local;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Starts one process again whenever it ends, with exponential backoff. It never gives up, so the Space recovers once
 * the cause, such as a full disk, is gone. One thread drives it, through {@link #check}.
 */
final class Restarter {
    private static final Duration FIRST_DELAY = Duration.ofSeconds(1);
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(30);

    /** After it has been up for this long, a process's earlier failures no longer count. */
    private static final Duration STABLE = Duration.ofMinutes(1);

    private enum State {
        UP,
        WAITING,
        STARTING
    }

    private final Child child;
    private final BooleanSupplier ready;
    private final List<Integer> ports;
    private final Optional<Restarter> database;
    private State state = State.UP;
    private Instant since = Instant.EPOCH;
    private int failures;
    private String cause = "";

    /**
     * @param child a process that is ready now
     * @param database one without which the process cannot start
     */
    Restarter(Child child, BooleanSupplier ready, List<Integer> ports, Optional<Restarter> database) {
        this.child = child;
        this.ready = ready;
        this.ports = List.copyOf(ports);
        this.database = database;
    }

    /** Takes the step that is due, if any, and tells {@code report} what happened. */
    void check(Instant now, Consumer<String> report) {
        Duration elapsed = Duration.between(since, now);
        if (state == State.UP && elapsed.compareTo(STABLE) >= 0) {
            failures = 0;
        }
        if (state == State.WAITING) {
            if (elapsed.compareTo(delay()) >= 0 && database.map(Restarter::isUp).orElse(true)) {
                relaunch(now, report);
            }
        } else if (!child.process().isAlive()) {
            fail(describeExit(child.process().exitValue()), now, report);
            if (failures == Outage.REPEATED_FAILURES) {
                child.lastLines().forEach(report);
            }
        } else if (state == State.STARTING) {
            if (ready.getAsBoolean()) {
                enter(State.UP, now);
                report.accept(child.name() + " is up again");
            } else if (elapsed.compareTo(Child.START_LIMIT) > 0) {
                child.kill();
                fail("was not ready after " + Child.START_LIMIT.toMinutes() + " minutes", now, report);
            }
        }
    }

    Optional<Outage> outage() {
        return Optional.of(new Outage(child.name(), child.log().toString(), failures, cause, !isUp()))
                .filter(outage -> outage.down() || outage.keepsDying());
    }

    private boolean isUp() {
        return state == State.UP;
    }

    private void relaunch(Instant now, Consumer<String> report) {
        // Another program on the port could answer the health check.
        Optional<Integer> taken =
                ports.stream().filter(port -> !Ports.isFree(port)).findFirst();
        if (taken.isPresent()) {
            fail("found port " + taken.get() + " in use", now, report);
            return;
        }
        try {
            child.relaunch();
            enter(State.STARTING, now);
        } catch (IOException | UncheckedIOException | SpaceException e) {
            fail("could not be launched (" + e.getMessage() + ")", now, report);
        }
    }

    private void fail(String how, Instant now, Consumer<String> report) {
        failures++;
        cause = how;
        enter(State.WAITING, now);
        report.accept(outage().orElseThrow().describe());
    }

    private void enter(State next, Instant now) {
        state = next;
        since = now;
    }

    private Duration delay() {
        Duration doubled = FIRST_DELAY.multipliedBy(1L << Math.min(failures - 1, 16));
        return doubled.compareTo(LONGEST_DELAY) < 0 ? doubled : LONGEST_DELAY;
    }

    /** Java reports death by a signal as a shell does. */
    private static String describeExit(int status) {
        return status > 128 && status <= 192 ? "was ended by signal " + (status - 128) : "exited with status " + status;
    }
}

package dev.postern.e2e.bench;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures what one Team's floods cost another Team. Run by {@code ./postern bench isolation}. */
final class IsolationBench {
    private static final double MAX_RATIO = 5;
    private static final int HEAP_MIB = 1_536;
    private static final Duration WARM_UP = Duration.ofSeconds(1);
    private static final Duration IDLE = Duration.ofSeconds(2);
    private static final Duration LOADED = Duration.ofSeconds(4);

    private final List<String> failures = new ArrayList<>();
    private Space space;
    private Path directory;

    @Test
    void measure(@TempDir Path temporary) throws Exception {
        directory = temporary;
        try (Space started = Space.withoutServices()) {
            space = started;
            // The tests' Space exports traces, which a local Space does not.
            space.start(List.of(Service.values()), Map.of("quarkus.otel.sdk.disabled", "true"));
            rows(new WorkingTeam(space), new WorkingTeam(space), space.newTeam());
        }
        assertThat(failures).isEmpty();
    }

    private void rows(WorkingTeam neighbour, WorkingTeam noisy, Team lister) throws Exception {
        Team team = noisy.team();
        Probe call = neighbour.call();
        List<byte[]> lists = FloodRequests.toolLists(lister, 3_000 / FloodRequests.TOOLS_OF_AN_ASSISTANT, 100);
        for (int warming = 0; warming < 100; warming++) {
            neighbour.change().run();
            call.run();
        }
        System.out.println("""
                | Load | Its answers | Other work: p50 idle → loaded, ms | Peak heap, MiB | Peak threads | Alive and healthy |
                |---|---|---|---|---|---|""");
        row("120 MCP pings of 2 MiB", () -> Burst.repeated(team, FloodRequests.largePings(team, 120), 20), call);
        row(
                "2,100 bodies that stop after a byte",
                () -> Burst.once(team, FloodRequests.silentBodies(team, 2_100)),
                call);
        row("100 `tools/list` of 3,000 tools", () -> Burst.repeated(lister, lists, 100), call);
        row("Four slow file Actions", () -> new SlowFileActions(noisy, space.provider()), call, neighbour.fileAction());
        row("Ten slow builds", () -> new SlowBuilds(space, team), call, neighbour.build());
        row("80 reads that wait, and one more", () -> new WaitingReads(noisy), call, noisy.approval());
        VisitorRows visitors = new VisitorRows(space);
        row(
                "Signing in and out, 60 at once",
                () -> Burst.repeated(team, FloodRequests.signIns(space, team, 20), 2_000),
                () -> chained(visitors, neighbour),
                call,
                neighbour.change());
    }

    private void row(String load, Supplier<Flood> start, Probe... probes) throws Exception {
        row(load, start, () -> "", probes);
    }

    /** {@code remark} is asked after the flood, and follows its answers. */
    private void row(String load, Supplier<Flood> start, Supplier<String> remark, Probe... probes)
            throws IOException, InterruptedException {
        assertThat(isAlive()).as("every process is alive, after %s", failures).isTrue();
        Stream.of(probes).forEach(probe -> Latencies.of(probe, WARM_UP));
        List<Latencies> idle =
                Stream.of(probes).map(probe -> Latencies.of(probe, IDLE)).toList();
        try (ControllerWatch watch = new ControllerWatch(space.process(Service.CONTROLLER), directory);
                Flood flood = start.get()) {
            List<String> comparisons = new ArrayList<>();
            for (int at = 0; at < probes.length; at++) {
                comparisons.add(probes[at].name() + " " + compare(load, probes[at], idle.get(at)));
            }
            require(flood.isRunning(), load + ": it ended before the last sample");
            String answers = flood.finish().entrySet().stream()
                    .map(answer -> "%,d × %s".formatted(answer.getValue(), answer.getKey()))
                    .collect(joining(", "));
            boolean healthy = watch.wasAlwaysHealthy() && isAlive();
            require(healthy, load + ": a process died, or /healthz did not answer");
            long heap = watch.peakHeapMib();
            require(heap > 0 && heap <= HEAP_MIB, load + ": the peak heap was " + heap + " MiB");
            System.out.printf(
                    "| %s | %s | %s | %,d of %,d | %,d | %s |%n",
                    load,
                    answers + remark.get(),
                    String.join("; ", comparisons),
                    heap,
                    HEAP_MIB,
                    watch.peakThreads(),
                    healthy ? "yes" : "**no**");
        }
    }

    private String compare(String load, Probe probe, Latencies idle) {
        try {
            Latencies loaded = Latencies.of(probe, LOADED);
            double ratio = loaded.median() / idle.median();
            require(ratio <= MAX_RATIO, "%s: %s took %.1f times its idle p50".formatted(load, probe.name(), ratio));
            return "%.1f → %.1f (**%.1f×**, slowest of %d: %.0f)"
                    .formatted(
                            idle.median(),
                            loaded.median(),
                            ratio,
                            loaded.millis().size(),
                            loaded.slowest());
        } catch (IllegalStateException refused) {
            failures.add(load + ": " + probe.name() + " was not served: " + refused.getMessage());
            return "%.1f → **not served**".formatted(idle.median());
        }
    }

    private String chained(VisitorRows visitors, WorkingTeam neighbour) {
        neighbour.change().run();
        long records = visitors.recordsInBusiestMinute();
        require(records <= VisitorRows.RECORDS_A_MINUTE, "visitors chained " + records + " records in a minute");
        return "; %,d chained records in the busiest minute".formatted(records);
    }

    private boolean isAlive() {
        try (Connection database = space.database()) {
            return database.isValid(5)
                    && Stream.of(Service.values())
                            .map(space::process)
                            .allMatch(service -> service.process().isAlive() && service.isHealthy());
        } catch (SQLException down) {
            return false;
        }
    }

    private void require(boolean holds, String failure) {
        if (!holds) {
            failures.add(failure);
        }
    }
}

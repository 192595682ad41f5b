package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.cli.client.SpaceClient;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.NpmRegistry;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One chaos run on a Space of its own. The seed fixes the steps and the faults; how they interleave is up to the machine. */
record Run(long seed, int operations, int faults) {
    private static final int CALLERS = 24;
    private static final Duration LONGEST = Duration.ofHours(4);
    private static final Duration LATE_PAUSE = Duration.ofSeconds(1);

    private static final Duration RECOVERY = Duration.ofMinutes(3);

    History perform(Path directory) throws Exception {
        try (Space space = Space.withoutServices();
                NpmRegistry registry = new NpmRegistry("ledger", directory.resolve("ran"));
                Databases databases = new Databases(space);
                Replicas replicas = new Replicas(
                        space,
                        databases,
                        Map.of(
                                "postern.controller.verify-delay",
                                "6s",
                                "postern.controller.request-lifetime",
                                "20s",
                                "postern.controller.team-rate",
                                "1000",
                                "postern.builds.npm-registry",
                                registry.url()))) {
            Files.writeString(
                    Files.createDirectory(directory.resolve("home")).resolve("postern.properties"),
                    "postern.builds.npm-registry=" + registry.url());
            Leaks leaks = new Leaks();
            Usage usage = new Usage();
            Ledger ledger = new Ledger(space.provider(), leaks, seed);
            Workload workload = new Workload(space, new Client(leaks), directory);
            Faults injected = new Faults(replicas, databases, seed);
            long began = System.nanoTime();
            strain(workload, injected, secondHalf -> {
                space.provider().forgetRequests();
                space.collector().drain(batch -> leaks.search("a trace", batch));
                if (secondHalf) {
                    usage.sample(replicas);
                }
            });
            Duration taken = Duration.ofNanos(System.nanoTime() - began);
            ledger.heal();
            List<String> unrecovered = recover(space, replicas, workload, ledger);
            new Planting(space, workload, leaks).plant();
            Trail audit = new Trail();
            new SpaceClient(space.url(Service.CONTROLLER), space.home().operatorToken())
                    .audit()
                    .read(audit::accept);
            List<String> leftovers = replicas.stopAndListLeftovers();
            space.collector().drain(batch -> leaks.search("a trace", batch));
            leaks.searchLogs(space);
            leaks.searchDatabase(space);
            History history = new History(
                    List.copyOf(workload.calls),
                    List.copyOf(workload.secrets.changes),
                    ledger.arrivals(),
                    workload.agents.revocations,
                    ledger.notified(),
                    pairs(space, "select id, lower(status) from postern_controller.operations", String::intern),
                    pairs(
                            space,
                            "select team || '/' || assistant, generation from postern_credential.stored_inputs",
                            Long::valueOf),
                    audit,
                    leaks.places(),
                    leftovers,
                    unrecovered,
                    usage.report());
            System.out.printf(
                    """
seed %d: %d operations in %d s
calls: %s, of which %d were approved
%d changes of a secret, %d revocations, %d tokens minted, %d operations notified
faults: %s
provider faults: %s
callers were told: %s
journal at the end: %s
audit records: %d
""",
                    seed,
                    history.journal().size(),
                    taken.toSeconds(),
                    tally(history.calls().stream().map(call -> call.credential().split("/", 2)[1])),
                    history.calls().stream()
                            .filter(call -> call.authority().approved().isPresent())
                            .count(),
                    history.changes().size(),
                    history.revocations().size(),
                    ledger.tokensMinted(),
                    history.notified().size(),
                    injected,
                    ledger.faults(),
                    tally(history.calls().stream().map(History.Call::told)),
                    tally(history.journal().values().stream()),
                    audit.links);
            return history;
        }
    }

    private interface Upkeep {
        void run(boolean secondHalf) throws IOException;
    }

    /** The faults are spread evenly over the operations, and the load goes on until the last of them. */
    private void strain(Workload workload, Faults injected, Upkeep upkeep) throws Exception {
        long end = System.nanoTime() + LONGEST.toNanos();
        AtomicBoolean injecting = new AtomicBoolean(true);
        IntSupplier done = workload.operations::get;
        CompletableFuture<?> load = CompletableFuture.runAsync(() -> Concurrently.run(CALLERS, caller -> {
            RandomGenerator random = new SplittableRandom(seed * CALLERS + caller);
            for (int step = 0; injecting.get() || done.getAsInt() < operations; step++) {
                assertThat(end - System.nanoTime())
                        .as("time left of %s", LONGEST)
                        .isPositive();
                workload.step(caller + "-" + step, random);
                if (done.getAsInt() >= operations) {
                    // Only faults are left, and a service starts sooner on a machine that is not saturated.
                    LockSupport.parkNanos(LATE_PAUSE.toNanos());
                }
            }
            return caller;
        }));
        try {
            for (int fault = 0; fault < faults && !load.isDone(); fault++) {
                long due = Math.max((fault + 1L) * operations / (faults + 1), done.getAsInt() + (long) CALLERS);
                while (done.getAsInt() < due && !load.isDone()) {
                    Thread.sleep(100);
                }
                // In the second half one replica of each service lives on, so that what it holds can be seen to be
                // flat.
                boolean secondHalf = 2 * fault >= faults;
                upkeep.run(secondHalf);
                injected.next(secondHalf);
                if (fault % 20 == 19) {
                    System.out.printf("%d faults, %d operations%n", fault + 1, done.getAsInt());
                }
            }
        } finally {
            injecting.set(false);
            load.join();
        }
    }

    /** Nobody helps: each Assistant must work through each controller, a webhook must be told, and each operation must end. */
    private static List<String> recover(Space space, Replicas replicas, Workload workload, Ledger ledger)
            throws InterruptedException {
        List<String> unrecovered = new ArrayList<>();
        long end = System.nanoTime() + RECOVERY.toNanos();
        for (Assistant assistant : Assistant.values()) {
            // Shows which value has lasted, before the next step replaces it.
            workload.teams.forEach(team -> workload.invoke(
                    new Workload.Order(team, assistant, "last-" + team.id() + assistant, Optional.empty())));
            for (ServiceProcess controller : replicas.of(Service.CONTROLLER)) {
                Team there = workload.teams.get(0).at(controller.url());
                if (!until(
                        end,
                        () -> workload.secrets.replace(there, assistant)
                                && workload.invoke(new Workload.Order(
                                                there,
                                                assistant,
                                                UUID.randomUUID().toString(),
                                                Optional.of(History.Rule.ASKED)))
                                        .told()
                                        .equals("completed"))) {
                    unrecovered.add(assistant.id() + " cannot write through " + controller.url());
                }
            }
        }
        Team team = workload.teams.get(0);
        Response waiting =
                team.invoke("imported", "write", Map.of("call", "ASKED-unanswered", "body", Map.of("text", "x")));
        if (!until(end, () -> ledger.notified().contains(waiting.<String>path("operation_id")))) {
            unrecovered.add("no notification arrives");
        }
        team.answer(waiting, false);
        until(
                end,
                () -> pairs(
                                space,
                                "select id, status from postern_controller.operations where status in ('EXECUTING', 'WAITING')",
                                status -> status)
                        .isEmpty());
        return unrecovered;
    }

    private static boolean until(long end, BooleanSupplier holds) throws InterruptedException {
        while (!holds.getAsBoolean()) {
            if (end - System.nanoTime() < 0) {
                return false;
            }
            Thread.sleep(500);
        }
        return true;
    }

    private static <T> Map<String, T> pairs(Space space, String query, Function<String, T> value) {
        return Unchecked.get(() -> {
            try (Connection database = space.database();
                    Statement statement = database.createStatement();
                    ResultSet rows = statement.executeQuery(query)) {
                Map<String, T> pairs = new HashMap<>();
                while (rows.next()) {
                    pairs.put(rows.getString(1), value.apply(rows.getString(2)));
                }
                return pairs;
            }
        });
    }

    private static Map<String, Long> tally(Stream<String> words) {
        return words.collect(Collectors.groupingBy(word -> word, TreeMap::new, Collectors.counting()));
    }
}

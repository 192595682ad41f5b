package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.chain.Link;
import dev.postern.cli.client.SpaceClient;
import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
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
record Run(long seed, int operations, int kills) {
    private static final int CALLERS = 12;
    private static final Duration LONGEST = Duration.ofHours(1);
    private static final Duration LATE_PAUSE = Duration.ofSeconds(1);
    private static final Duration RECOVERY = Duration.ofMinutes(3);

    History perform() throws Exception {
        try (Space space = Space.withoutServices();
                Replicas replicas = new Replicas(space)) {
            Ledger ledger = new Ledger(space.provider(), seed);
            Workload workload = new Workload(space);
            Map<String, Integer> killed = strain(space, replicas, workload);
            ledger.heal();
            List<String> unrecovered = recover(space, replicas, workload);
            List<Link> audit = new ArrayList<>();
            new SpaceClient(space.url(Service.CONTROLLER), space.home().operatorToken())
                    .audit()
                    .read(audit::add);
            List<String> leftovers = replicas.stopAndListLeftovers();
            History history = new History(
                    List.copyOf(workload.calls),
                    List.copyOf(workload.changes),
                    ledger.arrivals(),
                    journal(space),
                    pairs(space, "select team, generation from postern_credential.stored_inputs", Long::valueOf),
                    audit,
                    Map.of(
                            "answers",
                            workload.client.answers(),
                            "logs and traces",
                            space.allLogs(),
                            "database",
                            space.everyRow()),
                    leftovers,
                    unrecovered);
            System.out.printf(
                    "seed %d: %d calls and %d changes of a secret%nkills: %s%nprovider faults: %s%ncallers were told: %s%njournal at the end: %s%naudit records: %d%n",
                    seed,
                    history.calls().size(),
                    history.changes().size(),
                    killed,
                    ledger.faults(),
                    tally(history.calls().stream().map(History.Call::told)),
                    tally(history.journal().values().stream()),
                    audit.size());
            return history;
        }
    }

    /** The kills are spread evenly over the operations, and the load goes on until the last of them. */
    private Map<String, Integer> strain(Space space, Replicas replicas, Workload workload) throws InterruptedException {
        long end = System.nanoTime() + LONGEST.toNanos();
        AtomicBoolean killing = new AtomicBoolean(true);
        IntSupplier done = () -> workload.calls.size() + workload.changes.size();
        CompletableFuture<?> load = CompletableFuture.runAsync(() -> Concurrently.run(CALLERS, caller -> {
            RandomGenerator random = new SplittableRandom(seed * CALLERS + caller);
            for (int step = 0; killing.get() || done.getAsInt() < operations; step++) {
                assertThat(end - System.nanoTime())
                        .as("time left of %s", LONGEST)
                        .isPositive();
                workload.step(caller + "-" + step, random);
                if (done.getAsInt() >= operations) {
                    // Only kills are left, and a service starts sooner on a machine that is not saturated.
                    LockSupport.parkNanos(LATE_PAUSE.toNanos());
                }
            }
            return caller;
        }));
        Map<String, Integer> killed = new TreeMap<>();
        Random random = new Random(seed);
        List<Optional<Service>> round =
                new ArrayList<>(Stream.of(Service.values()).map(Optional::of).toList());
        round.add(Optional.empty());
        try {
            for (int kill = 0; kill < kills && !load.isDone(); kill++) {
                if (kill % round.size() == 0) {
                    Collections.shuffle(round, random);
                }
                long due = Math.max((kill + 1L) * operations / (kills + 1), done.getAsInt() + 2L * CALLERS);
                Eventually.get(done::getAsInt, count -> count >= due || load.isDone());
                Optional<Service> victim = round.get(kill % round.size());
                if (victim.isPresent()) {
                    replicas.crash(victim.get(), random);
                } else {
                    space.killDatabase();
                    Thread.sleep(random.nextInt(1_000));
                    space.restartDatabase();
                }
                killed.merge(victim.map(Service::module).orElse("PostgreSQL"), 1, Integer::sum);
            }
        } finally {
            killing.set(false);
            load.join();
        }
        return killed;
    }

    /** Nobody helps: each Team must work through each controller, and each operation must end. */
    private static List<String> recover(Space space, Replicas replicas, Workload workload) throws InterruptedException {
        List<String> unrecovered = new ArrayList<>();
        long end = System.nanoTime() + RECOVERY.toNanos();
        for (Team team : workload.teams()) {
            // Shows which value has lasted, before the next step replaces it.
            workload.invoke(team, "last-" + team.id(), false, false);
            for (ServiceProcess controller : replicas.of(Service.CONTROLLER)) {
                Team there = team.at(controller.url());
                if (!until(
                        end,
                        () -> workload.set(there)
                                && workload.invoke(there, UUID.randomUUID().toString(), true, false)
                                        .told()
                                        .equals("completed"))) {
                    unrecovered.add(team.id() + " cannot write through " + controller.url());
                }
            }
        }
        until(end, () -> journal(space).values().stream().noneMatch(status -> status.matches("executing|waiting")));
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

    private static Map<String, String> journal(Space space) {
        return pairs(space, "select id, lower(status) from postern_controller.operations", status -> status);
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

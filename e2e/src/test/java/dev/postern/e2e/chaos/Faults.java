package dev.postern.e2e.chaos;

import dev.postern.local.Service;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What a run does to the Space, one fault at a time. Each kind comes once in a round, in an order that the seed decides. */
final class Faults {
    private enum Kind {
        KILL_CONTROLLER,
        KILL_EGRESS,
        KILL_CREDENTIAL,
        KILL_CONTRACT,
        KILL_DATABASE,
        STALL_SERVICE,
        STALL_DATABASE,
        CUT,
        FULL_DISK,
        FAILOVER
    }

    private final List<Kind> round = new ArrayList<>();
    private final Map<Kind, Integer> done = new EnumMap<>(Kind.class);
    private final Replicas replicas;
    private final Databases databases;
    private final Random random;

    Faults(Replicas replicas, Databases databases, long seed) {
        this.replicas = replicas;
        this.databases = databases;
        this.random = new Random(seed);
    }

    /** Returns once the fault has been repaired. */
    void next(boolean sparingTheOldest) throws Exception {
        if (round.isEmpty()) {
            round.addAll(List.of(Kind.values()));
            Collections.shuffle(round, random);
        }
        Kind kind = round.remove(0);
        // Mostly brief, and now and then longer than an operation's lease.
        Duration outage =
                Duration.ofMillis(random.nextInt(4) == 0 ? 6_000 + random.nextInt(2_000) : 200 + random.nextInt(1_800));
        switch (kind) {
            case KILL_CONTROLLER -> replicas.crash(Service.CONTROLLER, random, sparingTheOldest);
            case KILL_EGRESS -> replicas.crash(Service.EGRESS, random, sparingTheOldest);
            case KILL_CREDENTIAL -> replicas.crash(Service.CREDENTIAL, random, sparingTheOldest);
            case KILL_CONTRACT -> replicas.crash(Service.CONTRACT, random, sparingTheOldest);
            case KILL_DATABASE -> databases.crash(outage.dividedBy(4));
            case STALL_SERVICE ->
                replicas.stall(oneOf(Service.CONTROLLER, Service.EGRESS, Service.CREDENTIAL), random, outage);
            case STALL_DATABASE -> databases.stall(outage);
            case CUT -> replicas.cutFromDatabase(oneOf(Service.CONTROLLER, Service.CREDENTIAL), random, outage);
            case FULL_DISK -> databases.fillDisk(outage);
            case FAILOVER -> databases.failOver();
        }
        done.merge(kind, 1, Integer::sum);
    }

    @Override
    public String toString() {
        return done.toString();
    }

    private Service oneOf(Service... services) {
        return services[random.nextInt(services.length)];
    }
}

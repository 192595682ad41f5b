package dev.postern.e2e.chaos;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Two processes of each service behind the Space's own ports, each with a link of its own to the database. */
final class Replicas implements AutoCloseable {
    private record Replica(ServiceProcess process, Balancer link) {}

    private final Map<Service, List<Replica>> running = new EnumMap<>(Service.class);
    private final List<Balancer> balancers = new CopyOnWriteArrayList<>();
    private final Set<ProcessHandle> orphaned = new HashSet<>();
    private final Space space;
    private final Map<String, String> settings;

    Replicas(Space space, Databases databases, Map<String, String> settings) throws IOException {
        this.space = space;
        this.settings = settings;
        for (Service service : Service.values()) {
            running.put(service, new CopyOnWriteArrayList<>());
            balancers.add(new Balancer(
                    space.url(service).getPort(),
                    () -> of(service).stream()
                            .map(replica -> replica.url().getPort())
                            .toList()));
        }
        Concurrently.run(2 * Service.values().length, n -> {
            Balancer link = Unchecked.get(() -> new Balancer(0, databases::ports));
            balancers.add(link);
            return start(List.of(Service.values()).get(n / 2), link);
        });
    }

    /** The oldest first. */
    List<ServiceProcess> of(Service service) {
        return running.get(service).stream().map(Replica::process).toList();
    }

    /** Kills one replica, or now and then both, and returns once there are two again, as a kubelet would see to. */
    void crash(Service service, Random random, boolean sparingTheOldest) throws InterruptedException {
        List<Replica> victims = random.nextInt(5) == 0 && !sparingTheOldest
                ? List.copyOf(running.get(service))
                : List.of(running.get(service).get(random.nextInt(2) | (sparingTheOldest ? 1 : 0)));
        for (Replica victim : victims) {
            running.get(service).remove(victim);
            victim.process().process().descendants().forEach(orphaned::add);
            victim.process().kill();
        }
        Thread.sleep(random.nextInt(1_000));
        Concurrently.run(victims.size(), n -> start(service, victims.get(n).link()));
    }

    void stall(Service service, Random random, Duration outage) throws IOException, InterruptedException {
        Signals.stall(List.of(of(service).get(random.nextInt(2)).process().toHandle()), outage);
    }

    void cutFromDatabase(Service service, Random random, Duration outage) throws IOException, InterruptedException {
        running.get(service).get(random.nextInt(2)).link().cut(outage);
    }

    /** Stops every service, and names what they, or those killed before them, have left running. */
    List<String> stopAndListLeftovers() throws InterruptedException {
        List<ServiceProcess> all = Stream.of(Service.values())
                .flatMap(service -> of(service).stream())
                .toList();
        all.forEach(replica -> replica.process().descendants().forEach(orphaned::add));
        all.forEach(replica -> replica.process().destroy());
        all.forEach(ServiceProcess::close);
        for (int tries = 0; tries < 100 && orphaned.stream().anyMatch(Replicas::runs); tries++) {
            Thread.sleep(100);
        }
        return orphaned.stream()
                .filter(Replicas::runs)
                .map(process -> process.pid() + " " + process.info())
                .toList();
    }

    @Override
    public void close() throws IOException {
        for (Balancer balancer : balancers) {
            balancer.close();
        }
    }

    private boolean start(Service service, Balancer link) {
        Map<String, String> own = new HashMap<>(settings);
        if (service != Service.EGRESS) {
            own.put("postern.database.url", "postgresql://127.0.0.1:" + link.port() + "/postern");
        }
        return running.get(service).add(new Replica(space.startReplica(service, own), link));
    }

    /** A process that has ended and that init has yet to reap counts as alive, but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}

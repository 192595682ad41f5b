package dev.postern.e2e.chaos;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Space;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Two processes of each service behind the Space's own ports. It kills them, and starts them again as a kubelet would. */
final class Replicas implements AutoCloseable {
    private static final Map<String, String> SETTINGS =
            Map.of("postern.controller.verify-delay", "6s", "postern.controller.request-lifetime", "20s");

    private final Map<Service, List<ServiceProcess>> running = new EnumMap<>(Service.class);
    private final List<Balancer> balancers = new ArrayList<>();
    private final Set<ProcessHandle> orphaned = new HashSet<>();
    private final Space space;

    Replicas(Space space) throws IOException {
        this.space = space;
        for (Service service : Service.values()) {
            List<ServiceProcess> replicas = new CopyOnWriteArrayList<>();
            running.put(service, replicas);
            balancers.add(new Balancer(
                    space.url(service).getPort(),
                    () -> replicas.stream()
                            .map(replica -> replica.url().getPort())
                            .toList()));
        }
        Concurrently.run(
                2 * Service.values().length,
                n -> start(List.of(Service.values()).get(n / 2)));
    }

    List<ServiceProcess> of(Service service) {
        return running.get(service);
    }

    /** Kills one replica, or now and then both, and returns once there are two again. */
    void crash(Service service, Random random) throws InterruptedException {
        int count = random.nextInt(5) == 0 ? 2 : 1;
        int first = random.nextInt(2);
        for (int killed = 0; killed < count; killed++) {
            ServiceProcess victim = of(service).remove(killed == 0 ? first : 0);
            victim.process().descendants().forEach(orphaned::add);
            victim.kill();
        }
        Thread.sleep(random.nextInt(1_000));
        Concurrently.run(count, n -> start(service));
    }

    /** Stops every service, and names what they, or those killed before them, have left running. */
    List<String> stopAndListLeftovers() throws InterruptedException {
        running.values().stream()
                .flatMap(List::stream)
                .forEach(replica -> replica.process().descendants().forEach(orphaned::add));
        running.values().forEach(replicas -> replicas.forEach(ServiceProcess::close));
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

    private boolean start(Service service) {
        return of(service).add(space.startReplica(service, SETTINGS));
    }

    /** A process that has ended and that init has yet to reap counts as alive, but has no command. */
    private static boolean runs(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}

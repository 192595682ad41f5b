package dev.postern.sandbox.bubblewrap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Adds up one attempt's memory from outside, since the kernel's own limits apply to each process alone and a memory
 * cgroup is seldom ours to make. The content of {@code /tmp} has its own bound and is not counted. For one thread.
 */
final class MemoryMeter {
    /** What the kernel lets one socket queue by default, rounded up. */
    private static final int SOCKET_KIB = 256;

    private static final int INODE_KIB = 1;
    /** Counting inodes starts a program, so it is done seldom, and never for a quick attempt. */
    private static final Duration INODE_INTERVAL = Duration.ofSeconds(1);

    private final HostProcess init;
    private List<String> runTimes = List.of();
    private long inodes;
    private long inodesCountedAt = System.nanoTime();

    MemoryMeter(HostProcess init) {
        this.init = init;
    }

    boolean exceeds(long limitKib) {
        // An orphan is adopted by init, so every process is somewhere below it.
        List<HostProcess> processes = new ArrayList<>(List.of(init));
        for (int i = 0; i < processes.size(); i++) {
            processes.addAll(processes.get(i).children());
        }
        List<HostProcess> all = processes.stream().distinct().toList();
        if (System.nanoTime() - inodesCountedAt > INODE_INTERVAL.toNanos()) {
            countInodes(all);
        }
        long left = limitKib - inodes * INODE_KIB;
        // The first sum is cheap and too high: children of one template share pages, and a network namespace.
        return sum(all, HostProcess::residentKib) + init.sockets() * SOCKET_KIB > left
                && sum(all, HostProcess::proportionalKib)
                                + all.stream()
                                                .flatMap(HostProcess::openSockets)
                                                .distinct()
                                                .count()
                                        * SOCKET_KIB
                        > left;
    }

    /** Where no thread has run, no file was made. A sandbox may wait for minutes, and a native image forks to start a program. */
    private void countInodes(List<HostProcess> processes) {
        List<String> now = processes.stream().flatMap(HostProcess::runTimes).toList();
        if (now.isEmpty() || now.contains("") || !now.equals(runTimes)) {
            inodes = init.tmpInodes();
        }
        runTimes = now;
        inodesCountedAt = System.nanoTime();
    }

    private static long sum(List<HostProcess> processes, ToLongFunction<HostProcess> measure) {
        return processes.stream().mapToLong(measure).sum();
    }
}

package dev.postern.sandbox.bubblewrap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process as the host's {@code /proc} shows it. One that has ended has no children and uses nothing. */
record HostProcess(long pid) {
    private static final Pattern RESIDENT = Pattern.compile("(?m)^(?:RssAnon|VmSwap):\\s+(\\d+)");
    private static final Pattern PROPORTIONAL = Pattern.compile("(?m)^(?:Pss_Anon|SwapPss):\\s+(\\d+)");
    private static final Pattern PAGE_TABLES = Pattern.compile("(?m)^VmPTE:\\s+(\\d+)");
    private static final Pattern SOCKETS = Pattern.compile("sockets: used (\\d+)");
    private static final int START_TIME_FIELD = 19;

    /** Whether it has ended, even if no parent has collected it yet. */
    boolean hasEnded() {
        return stat().map(fields -> fields.get(0).matches("[ZX]")).orElse(true);
    }

    /** Tells this process from a later one with the same id. */
    Optional<String> startTime() {
        return stat().map(fields -> fields.get(START_TIME_FIELD));
    }

    List<HostProcess> children() {
        return threads()
                .flatMap(thread -> Arrays.stream(read(thread + "/children").split(" ", -1)))
                .filter(child -> !child.isEmpty())
                .map(child -> new HostProcess(Long.parseLong(child)))
                .toList();
    }

    /** Private memory, counting in full the pages still shared after a fork. Cheap to read. */
    long residentKib() {
        String status = readFromLiveThread("status", RESIDENT);
        return sum(RESIDENT, status) + sum(PAGE_TABLES, status);
    }

    /** Private memory, with shared pages divided among their users. The kernel walks the page tables for this. */
    long proportionalKib() {
        String rollup = readFromLiveThread("smaps_rollup", PROPORTIONAL);
        return rollup.isEmpty()
                ? residentKib()
                : sum(PROPORTIONAL, rollup) + sum(PAGE_TABLES, readFromLiveThread("status", PAGE_TABLES));
    }

    /** How many sockets exist in its network namespace. */
    long sockets() {
        return sum(SOCKETS, read("net/sockstat"));
    }

    /** The names of the sockets that it holds. Each thread may have descriptors of its own. */
    Stream<String> openSockets() {
        return threads()
                .flatMap(thread -> list(thread + "/fd"))
                .map(this::target)
                .filter(name -> name.startsWith("socket:"));
    }

    /** For each thread, a text that changes whenever it runs, or an empty one if the kernel does not tell. */
    Stream<String> runTimes() {
        return threads().map(thread -> read(thread + "/schedstat")).map(text -> text.startsWith("0 ") ? "" : text);
    }

    /** How many files, directories and links its {@code /tmp} holds. Java has no call for this. */
    long tmpInodes() {
        return HostCommand.output("stat", "--file-system", "--printf=%c %d", "/proc/" + pid + "/root/tmp")
                .map(counts -> counts.split(" ", -1))
                .map(counts -> Long.parseLong(counts[0]) - Long.parseLong(counts[1]))
                .orElse(0L);
    }

    /** A process shows no memory once its first thread has ended, but its other threads still do. */
    private String readFromLiveThread(String file, Pattern wanted) {
        return threads()
                .map(thread -> read(thread + "/" + file))
                .filter(wanted.asPredicate())
                .findFirst()
                .orElse("");
    }

    private Stream<String> threads() {
        return list("task");
    }

    private Stream<String> list(String directory) {
        String[] names = new File("/proc/" + pid, directory).list();
        return names == null ? Stream.empty() : Arrays.stream(names).map(name -> directory + "/" + name);
    }

    private String target(String link) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + pid, link)).toString();
        } catch (IOException closed) {
            return "";
        }
    }

    /** The fields after the command name, which may itself hold spaces and parentheses. */
    private Optional<List<String>> stat() {
        return Optional.of(read("stat"))
                .filter(stat -> !stat.isEmpty())
                .map(stat -> List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)));
    }

    private String read(String file) {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/" + pid, file)), ISO_8859_1);
        } catch (IOException ended) {
            return "";
        }
    }

    private static long sum(Pattern number, String text) {
        long total = 0;
        for (Matcher match = number.matcher(text); match.find(); ) {
            total += Long.parseLong(match.group(1));
        }
        return total;
    }
}

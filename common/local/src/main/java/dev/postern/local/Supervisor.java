package dev.postern.local;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The process that runs a home's Space, as other processes see it.
 *
 * @param ready whether every service has answered its health check once
 * @param outages the processes that have failed since, and not yet recovered
 */
public record Supervisor(long pid, Ports ports, boolean ready, List<Outage> outages) {
    public Supervisor {
        outages = List.copyOf(outages);
    }

    /**
     * Finds the live supervisor of a home; never call this from that supervisor. The lock decides, since the kernel
     * frees it however its holder ends, while a recorded pid may by now be another program's.
     */
    public static Optional<Supervisor> of(Home home) throws IOException {
        try (FileChannel lock = FileChannel.open(home.lock())) {
            if (lock.tryLock(1, 1, true) != null) {
                return Optional.empty();
            }
            JsonNode record = read(home);
            return Optional.of(new Supervisor(
                    record.path("pid").asLong(),
                    new Ports(
                            record.path("port_offset").asInt(),
                            record.optional("internal_offset")
                                    .orElse(record.path("port_offset"))
                                    .asInt()),
                    record.path("ready").asBoolean(),
                    outages(record)));
        } catch (NoSuchFileException neverStarted) {
            return Optional.empty();
        }
    }

    public List<String> describeOutages() {
        return outages.stream().map(Outage::describe).toList();
    }

    /** What went wrong in the last run of a home whose Space is not running, a sentence each. */
    public static List<String> lastFailures(Home home) throws IOException {
        JsonNode record;
        try {
            record = read(home);
        } catch (NoSuchFileException | MalformedJsonException noRecord) {
            return List.of();
        }
        List<String> failures = new ArrayList<>();
        outages(record).forEach(outage -> failures.add(outage.describePast()));
        if (record.has("start_failure")) {
            failures.add(
                    "The last start failed: " + record.path("start_failure").asText());
        }
        if (record.path("running").asBoolean()) {
            failures.add("The Space's supervisor, process " + record.path("pid").asLong()
                    + ", was killed or the machine went down. The logs are in " + home.logs());
        }
        return failures;
    }

    /** Makes this process the home's only supervisor until the returned channel closes. */
    static FileChannel become(Home home, Ports ports) throws IOException {
        FileChannel lock = FileChannel.open(
                home.lock(),
                Set.of(CREATE, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        // Byte 0 excludes other supervisors. Byte 1, which onlookers probe, says that the record is ours.
        if (lock.tryLock(0, 1, false) == null) {
            lock.close();
            throw new SpaceException(
                    "a Space is already running in " + home.directory() + ". Stop it with `./postern down`");
        }
        announce(home, ports, false, List.of());
        lock.lock(1, 1, false);
        return lock;
    }

    static void announce(Home home, Ports ports, boolean ready, List<Outage> outages) throws IOException {
        ObjectNode record = StrictJson.object()
                .put("pid", ProcessHandle.current().pid())
                .put("port_offset", ports.offset())
                .put("internal_offset", ports.internal())
                .put("ready", ready)
                .put("running", true);
        record.putArray("outages").addAll(outages.stream().map(Outage::toJson).toList());
        PrivateFiles.write(home.runRecord(), StrictJson.write(record));
    }

    /** Records that the supervisor ends in good order, and why if it is a failed start. Call it while holding the lock. */
    static void announceEnd(Home home, Optional<Exception> startFailure) {
        try {
            ObjectNode record = ((ObjectNode) read(home)).put("running", false);
            startFailure
                    .flatMap(failure ->
                            String.valueOf(failure.getMessage()).lines().findFirst())
                    .ifPresent(line -> record.put("start_failure", line));
            PrivateFiles.write(home.runRecord(), StrictJson.write(record));
        } catch (IOException | MalformedJsonException ignored) {
            // The record only explains. A Space must be able to stop on a full disk, or after its home was removed.
        }
    }

    private static JsonNode read(Home home) throws IOException {
        return StrictJson.parse(Files.readAllBytes(home.runRecord()));
    }

    private static List<Outage> outages(JsonNode record) {
        return record.path("outages").valueStream().map(Outage::fromJson).toList();
    }
}

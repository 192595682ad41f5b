package dev.postern.local;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Bounds a home's logs and audit files while their writers run. A full file becomes {@code NAME.1}, the one before it
 * {@code NAME.2}, and so on.
 */
final class LogRotation {
    static final long MAX_BYTES = 10 << 20;
    static final int OLD_LOGS = 3;
    static final int OLD_AUDIT_FILES = 9;

    private final Home home;
    private final long maxBytes;
    private final Consumer<String> report;
    private final Set<Path> failing = new HashSet<>();

    LogRotation(Home home, long maxBytes, Consumer<String> report) {
        this.home = home;
        this.maxBytes = maxBytes;
        this.report = report;
    }

    /** A file that cannot be rotated is reported once, and tried again each time. */
    void rotateFullFiles() throws IOException {
        for (Path file : PrivateFiles.list(home.logs())) {
            String name = file.getFileName().toString();
            try {
                if (name.endsWith(Home.LOG_SUFFIX) && Files.size(file) >= maxBytes) {
                    rotateLog(file);
                } else if (name.endsWith(Home.AUDIT_SUFFIX) && Files.size(file) >= maxBytes) {
                    rotateAuditFile(file);
                }
                failing.remove(file);
            } catch (IOException e) {
                if (failing.add(file)) {
                    report.accept(file + " cannot be rotated: " + e);
                }
            }
        }
    }

    /**
     * A process cannot be made to reopen its standard output, so the log is copied and emptied in place. A line that
     * is written between the copy's last read and the truncation is lost.
     */
    private void rotateLog(Path file) throws IOException {
        makeRoom(file, OLD_LOGS);
        Path older = PrivateFiles.touch(numbered(file, 1));
        try (FileChannel log = FileChannel.open(file, READ, WRITE);
                FileChannel copy = FileChannel.open(older, WRITE)) {
            // The limit ends the copying even if the writer is the faster one.
            long limit = log.size() + maxBytes;
            while (copy.position() < Math.min(log.size(), limit)) {
                log.transferTo(copy.position(), limit - copy.position(), copy);
            }
            log.truncate(0);
        } catch (IOException e) {
            Files.delete(older);
            throw e;
        }
    }

    /**
     * No record is lost here: a service writes to the renamed file until it notices the new one. The removal of the
     * oldest file is reported, and is the first record of the new one.
     */
    private void rotateAuditFile(Path file) throws IOException {
        Optional<String> removal = makeRoom(file, OLD_AUDIT_FILES)
                .map(last -> "removed " + numbered(file, OLD_AUDIT_FILES).getFileName()
                        + ", the oldest audit file, with the records up to " + last.truncatedTo(SECONDS));
        removal.ifPresent(report);
        // A link and a replacement, so that the name never stands for no file.
        Path older = Files.createLink(numbered(file, 1), file);
        try {
            PrivateFiles.write(file, removal.map(LogRotation::auditRecord).orElse(new byte[0]));
        } catch (IOException e) {
            if (Files.isSameFile(older, file)) {
                Files.delete(older);
            }
            throw e;
        }
    }

    /**
     * Frees number 1. Files move only as far as the first free number, so a rotation that fails over and over removes
     * one file at most.
     *
     * @return when the file that had to be removed was last written
     */
    private static Optional<Instant> makeRoom(Path file, int kept) throws IOException {
        int free = 1;
        while (free < kept && Files.exists(numbered(file, free))) {
            free++;
        }
        Optional<Instant> removed = Optional.empty();
        if (Files.exists(numbered(file, free))) {
            removed =
                    Optional.of(Files.getLastModifiedTime(numbered(file, free)).toInstant());
            Files.delete(numbered(file, free));
        }
        for (int number = free; number > 1; number--) {
            Files.move(numbered(file, number - 1), numbered(file, number));
        }
        return removed;
    }

    private static byte[] auditRecord(String removal) {
        return StrictJson.line(StrictJson.object()
                .put("ts", Instant.now().truncatedTo(SECONDS).toString())
                .put("level", "warn")
                .put("msg", removal)
                .put("op", "audit.rotate")
                .put("result", "ok")
                .put("service", "supervisor"));
    }

    private static Path numbered(Path file, int number) {
        return file.resolveSibling(file.getFileName() + "." + number);
    }
}

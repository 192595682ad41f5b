package dev.postern.cli.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.postern.cli.CommandException;
import dev.postern.local.Home;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * A home's key files, held against any other rotation. A rotation notes its new key's id before it touches them, and
 * removes the note when it has finished, so the next run goes on from wherever one was killed.
 */
final class LocalKeys implements AutoCloseable {
    private final Home home;
    private final Path note;
    private final FileChannel lock;

    LocalKeys(Home home) throws IOException {
        this.home = home;
        this.note = home.keysFile(Service.CONTROLLER).resolveSibling("rotation");
        this.lock = FileChannel.open(
                note.resolveSibling("rotation.lock"),
                Set.of(CREATE, WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        if (lock.tryLock() == null) {
            lock.close();
            throw new CommandException(
                    "rotation-running", "another `postern key rotate` is at work on this Space. Wait for it to finish");
        }
    }

    boolean isUnfinished() {
        return Files.exists(note);
    }

    /** Begins a rotation or takes up the unfinished one, and returns the id that is now active in every file. */
    String activateNewKey() throws IOException {
        if (!isUnfinished()) {
            // Not a counter: after a restore, that would give two different keys the same id.
            String id = LocalDate.now(ZoneOffset.UTC) + "-"
                    + UUID.randomUUID().toString().substring(0, 8);
            PrivateFiles.write(note, id.getBytes(UTF_8));
        }
        String id = Files.readString(note).strip();
        for (Service service : Usage.SEALERS) {
            file(service).add(id);
        }
        return id;
    }

    /** Ends the rotation, given the final usage, and returns each file's keys that seal nothing. */
    Map<Service, List<String>> finish(Usage usage) throws IOException {
        Map<Service, List<String>> unused = new EnumMap<>(Service.class);
        for (Service service : Usage.SEALERS) {
            KeyFile file = file(service);
            if (!file.activeId().equals(usage.activeId(service))) {
                throw new CommandException(
                        "key-not-loaded",
                        service.module() + " does not seal with the active key of " + file.path() + "; see "
                                + home.log(service.id()) + ". Keep every key, and rotate again");
            }
            unused.put(
                    service,
                    file.oldIds().stream()
                            .filter(id -> !usage.isInUse(service, id))
                            .toList());
        }
        Files.deleteIfExists(note);
        return unused;
    }

    KeyFile file(Service service) throws IOException {
        return new KeyFile(home.keysFile(service), KeyFile.transitOf(home));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}

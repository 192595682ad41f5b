package dev.postern.e2e.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A file system in memory that can be made full. It exists only in namespaces of its own, which end with this JVM. */
final class Disk implements AutoCloseable {
    private static final String CAPACITY = "size=8g";

    private final Process holder;
    private final Path root;

    Disk(Path mountPoint) throws IOException {
        root = Files.createDirectories(mountPoint);
        holder = new ProcessBuilder(
                        "unshare",
                        "--user",
                        "--map-root-user",
                        "--mount",
                        "sh",
                        "-c",
                        "mount -t tmpfs -o mode=700," + CAPACITY + " disk \"$0\" && echo && exec cat",
                        root.toString())
                .start();
        if (holder.getInputStream().read() < 0) {
            throw new IOException(new String(holder.getErrorStream().readAllBytes(), UTF_8));
        }
    }

    /** A path as the programs of {@link #within} see it. */
    Path inside(String name) {
        return root.resolve(name);
    }

    /** The same path as this JVM and its other children see it. */
    Path outside(String name) {
        return Path.of("/proc/" + holder.pid() + "/root" + inside(name));
    }

    ProcessBuilder within(String... command) {
        ProcessBuilder builder = new ProcessBuilder(
                "nsenter", "--target", Long.toString(holder.pid()), "--user", "--mount", "--preserve-credentials");
        builder.command().addAll(List.of(command));
        return builder.redirectErrorStream(true);
    }

    void fill() throws Exception {
        run(
                "mount -o remount,size=$(($(df --output=used . | tail -n 1) + 65536))k $PWD; cat /dev/zero >filler; test -s filler");
    }

    void free() throws Exception {
        run("rm filler && mount -o remount," + CAPACITY + " $PWD");
    }

    /** Runs a script in the disk's root, with {@code arguments} from {@code $1} on. */
    void run(String script, String... arguments) throws Exception {
        ProcessBuilder builder = within("sh", "-c", "cd \"$0\" || exit; " + script, root.toString());
        builder.command().addAll(List.of(arguments));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    @Override
    public void close() {
        holder.destroyForcibly();
    }
}

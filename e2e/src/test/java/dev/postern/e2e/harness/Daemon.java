package dev.postern.e2e.harness;

import dev.postern.local.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Someone else's server on loopback, which ends with this JVM at the latest. */
public record Daemon(Process process) implements AutoCloseable {
    public static Daemon start(int port, Path log, String... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("setpriv", "--pdeathsig", "TERM", "--");
        builder.command().addAll(List.of(command));
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        while (!listens(port)) {
            if (process.waitFor(50, TimeUnit.MILLISECONDS)) {
                throw new IOException(command[0] + " did not start: " + Files.readString(log));
            }
        }
        return new Daemon(process);
    }

    public static int freePort() {
        return Ports.free().database();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private static boolean listens(int port) {
        try {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }
}

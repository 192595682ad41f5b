package dev.postern.e2e.chaos;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Java can only end a process, so the shell stops and resumes it. */
final class Signals {
    private Signals() {}

    static void stall(List<ProcessHandle> processes, Duration outage) throws IOException, InterruptedException {
        send("STOP", processes);
        try {
            Thread.sleep(outage.toMillis());
        } finally {
            send("CONT", processes);
        }
    }

    private static void send(String signal, List<ProcessHandle> processes) throws IOException, InterruptedException {
        ProcessBuilder kill = new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$@\"", signal);
        processes.stream()
                .filter(ProcessHandle::isAlive)
                .forEach(process -> kill.command().add(Long.toString(process.pid())));
        kill.start().waitFor();
    }
}

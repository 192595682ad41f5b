package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.sandbox.SandboxProcess;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.util.Optional;
import java.util.concurrent.Executor;

/** The line protocol with one running Action: the invocation, any fetches, one terminal frame, and a clean exit. */
final class Channel {
    private final SandboxProcess process;
    private final Deadline deadline;
    private final Pipes pipes;
    private final AttemptHost host;
    private int fetches;

    Channel(SandboxProcess process, Executor threads, Deadline deadline, AttemptHost host) {
        this.host = host;
        this.process = process;
        this.deadline = deadline;
        this.pipes = new Pipes(process, threads, deadline, host.tracer());
    }

    /**
     * Returns the terminal frame, which is not yet screened and counts only after {@link #requireEnd}, or throws a fault.
     *
     */
    JsonNode converse(byte[] invocation) throws InterruptedException {
        pipes.write(invocation);
        for (Optional<Pipes.Line> line = pipes.read(); line.isPresent(); line = pipes.read()) {
            JsonNode frame = parse(line.get());
            if (!line.get().ended() || !"fetch".equals(frame.path("type").textValue())) {
                return frame;
            }
            byte[] reply = StrictJson.line(host.fetch(frame, ++fetches, deadline.remaining()));
            pipes.release(line.get());
            pipes.write(reply);
        }
        requireCleanExit();
        throw AttemptFault.policy("it ended without a terminal frame");
    }

    boolean hasFetched() {
        return fetches > 0;
    }

    /** Throws a fault unless the terminal frame was all that the Action had to say, and it then exited cleanly. */
    void requireEnd() throws InterruptedException {
        if (pipes.read().isPresent()) {
            throw AttemptFault.transport("wrote more after its terminal frame");
        }
        requireCleanExit();
    }

    private void requireCleanExit() throws InterruptedException {
        int status = process.waitFor(deadline.remaining()).orElseThrow(() -> AttemptFault.timeout(deadline.allowed()));
        pipes.awaitEndOfStderr();
        if (status != 0) {
            throw AttemptFault.transport(process.exceededLimit().orElse("exited with status " + status));
        }
    }

    private static JsonNode parse(Pipes.Line line) {
        try {
            return StrictJson.parse(line.content());
        } catch (MalformedJsonException e) {
            throw AttemptFault.transport("wrote a line that is not strict JSON");
        }
    }
}

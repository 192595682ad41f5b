package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxProcess;
import dev.postern.sandbox.Workload;
import dev.postern.spec.admission.Admitted;
import java.util.concurrent.Executor;

/** Runs an Action of Assistant Spec v1: one fresh process in the sandbox, which speaks in lines of JSON. */
record PythonExecutor(Sandbox sandbox, Executor threads) implements ActionExecutor {
    @Override
    public boolean runs(Admitted artifact) {
        return !artifact.policy().contract().isImported();
    }

    @Override
    public Ending run(Invocation invocation, AttemptHost host) {

        String action = invocation.action().id();

        try (Workload workload = sandbox.prepare(invocation.workload(host))) {
            Deadline deadline = Deadline.after(invocation.allowedTime());
            try (SandboxProcess process = host.tracer()
                    .map(tracer -> workload.start(tracer.command(action)))
                    .orElseGet(() -> workload.startAction(action))) {
                Channel channel = new Channel(process, threads, deadline, host);
                JsonNode frame = channel.converse(invocation.line());
                try {
                    // The kernel takes about as long to clear the process away as the frame takes to judge.
                    return TerminalFrames.judge(frame, invocation, host, channel.hasFetched());
                } finally {
                    // An unclean end outranks whatever the frame said.
                    channel.requireEnd();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw AttemptFault.transport("was stopped");
        }
    }
}

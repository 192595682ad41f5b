package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.install.Artifacts;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.CallLog;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.Standing;
import dev.postern.controller.secret.Suspensions;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxProcess;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallPolicy;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.Grant;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.StrictJson;
import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jboss.logging.Logger;

/** Runs one attempt of an Action in the sandbox. When it returns or throws, every process of the attempt is gone. */
@Startup
@Singleton
public final class Attempts {
    private static final Logger LOG = Logger.getLogger(Attempts.class);

    private final ExecutorService pipeThreads = Executors.newCachedThreadPool();
    private final Sandbox sandbox;
    private final Artifacts artifacts;
    private final CallLog calls;
    private final Egress egress;
    private final TerminalFrames terminalFrames;
    private final Suspensions suspensions;

    Attempts(
            Sandbox sandbox,
            Artifacts artifacts,
            CallLog calls,
            Egress egress,
            TerminalFrames terminalFrames,
            Suspensions suspensions) {
        this.suspensions = suspensions;
        this.sandbox = sandbox;
        this.artifacts = artifacts;
        this.calls = calls;
        this.egress = egress;
        this.terminalFrames = terminalFrames;
    }

    /** Returns how the attempt ended, or throws the {@link ProblemException} of a fault. */
    public Ending run(Install install, Invocation invocation, Entry entry, Mandate mandate) {
        Grant grant = invocation.grant();
        Supplier<Ending> verdict;
        try (Workload workload = sandbox.prepare(workloadOf(install))) {
            Deadline deadline = Deadline.after(invocation.allowedTime());
            Relay relay = new Relay(install, grant, entry, mandate, deadline);
            try (SandboxProcess process = workload.startAction(grant.action())) {
                Channel channel = new Channel(process, pipeThreads, deadline);
                JsonNode frame = channel.converse(invocation.line(), relay);
                // The kernel takes about as long to clear the process away as the frame takes to judge.
                verdict = heldBack(() -> terminalFrames.judge(frame, install, grant, entry, relay.count > 0));
                channel.requireEnd();
            }
        } catch (DigestMismatchException e) {
            throw new ProblemException(
                    500, "artifact-corrupt", "The artifact no longer matches its reviewed digest, so nothing ran.");
        } catch (SandboxUnavailableException e) {
            LOG.error(e.getMessage());
            throw new ProblemException(
                    503,
                    "sandbox-unavailable",
                    "The sandbox failed to start. The operator can find the cause in controller-svc's log.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Faults.transport("was stopped");
        }
        Ending ending = verdict.get();
        if (ending instanceof Ending.Result && invocation.withholdsFile()) {
            throw Faults.policy("it gave a result while its file was still withheld");
        }
        return ending;
    }

    /** Holds a result that came by another way to the rules for one that the Action itself returns. */
    public void requireValidResult(Install install, Grant grant, Entry entry, JsonNode result) {
        terminalFrames.judge(
                StrictJson.object().put("type", "result").set("result", result), install, grant, entry, false);
    }

    /** Judges now, and keeps a refusal for later, since an unclean end comes before it. */
    private static Supplier<Ending> heldBack(Supplier<Ending> judgement) {
        try {
            Ending ending = judgement.get();
            return () -> ending;
        } catch (ProblemException refusal) {
            return () -> {
                throw refusal;
            };
        }
    }

    private WorkloadSpec workloadOf(Install install) {
        return new WorkloadSpec(
                install.team(),
                install.assistant(),
                install.digest(),
                install.artifact().build().python(),
                () -> artifacts.archive(install.team(), install.digest()));
    }

    @PreDestroy
    void stop() {
        pipeThreads.shutdownNow();
    }

    /** Answers one attempt's fetch frames. Each call is journalled before it leaves and is never sent again. */
    private final class Relay implements UnaryOperator<JsonNode> {
        private final ActionContract action;
        private final Grant grant;
        private final Entry entry;
        private final Mandate mandate;
        private final Deadline deadline;
        private int count;

        Relay(Install install, Grant grant, Entry entry, Mandate mandate, Deadline deadline) {
            this.action = install.policy().contract().action(grant.action()).orElseThrow();
            this.mandate = mandate;
            this.grant = grant;
            this.entry = entry;
            this.deadline = deadline;
        }

        @Override
        public JsonNode apply(JsonNode frame) {
            // egress-svc refuses and audits the first call past the limit; the rest must not grow the records.
            if (++count > CallPolicy.MAX_CALLS + 1) {
                return CallReport.error(CallOutcome.REFUSED, "").reply();
            }
            Duration remaining = deadline.remaining();
            Standing now = calls.open(entry, CallHead.of(frame));
            Optional<ProblemException> withdrawn = mandate.refusal(entry, action, now)
                    .or(() -> suspensions.refusal(
                            entry.team(), entry.assistant(), action, Suspensions.among(now.credentialHits())));
            if (withdrawn.isPresent()) {
                calls.close(
                        entry,
                        CallReport.error(CallOutcome.REFUSED, withdrawn.get().detail()),
                        Duration.ZERO);
                throw withdrawn.get();
            }
            long began = System.nanoTime();
            CallReport report;
            try {
                report = egress.relay(grant.within(now.narrowing()), count, remaining, frame);
            } catch (ProblemException e) {
                throw Faults.transport("made a call that egress-svc could not serve (" + e.code() + ")");
            }
            calls.close(entry, report, Duration.ofNanos(System.nanoTime() - began));
            return report.reply();
        }
    }
}

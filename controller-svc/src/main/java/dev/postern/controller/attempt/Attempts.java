package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Artifacts;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.CallLog;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.Standing;
import dev.postern.controller.secret.Suspensions;
import dev.postern.database.Database;
import dev.postern.executor.ActionExecutors;
import dev.postern.executor.AttemptFault;
import dev.postern.executor.AttemptHost;
import dev.postern.executor.Ending;
import dev.postern.executor.Invocation;
import dev.postern.executor.TerminalFrames;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.service.access.Caller;
import dev.postern.service.audit.AuditEvent;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.Screening;
import dev.postern.spec.contract.ActionContract;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Runs attempts for the Space: their calls are journalled, and go through egress-svc. */
@Startup
@Singleton
public final class Attempts {
    private static final Logger LOG = Logger.getLogger(Attempts.class);

    private final ExecutorService pipeThreads = Executors.newCachedThreadPool();
    private final ActionExecutors executors;
    private final Artifacts artifacts;
    private final CallLog calls;
    private final Egress egress;
    private final Suspensions suspensions;
    private final ProviderDirectory providers;
    private final Integrations integrations;

    Attempts(
            Sandbox sandbox,
            Artifacts artifacts,
            CallLog calls,
            Egress egress,
            Suspensions suspensions,
            ProviderDirectory providers,
            Integrations integrations) {
        this.integrations = integrations;
        this.executors = new ActionExecutors(sandbox, pipeThreads);
        sandbox.coldStartCause().ifPresent(LOG::warn);
        this.artifacts = artifacts;
        this.calls = calls;
        this.egress = egress;
        this.suspensions = suspensions;
        this.providers = providers;
    }

    /** Returns how the attempt ended, or throws the {@link ProblemException} of a fault. */
    public Ending run(Install install, Invocation invocation, Operation operation, Mandate mandate) {
        try {
            return withProblems(() -> executors.run(invocation, new Host(install, invocation, operation, mandate)));
        } catch (DigestMismatchException e) {
            throw new ProblemException(
                    500, "artifact-corrupt", "The artifact no longer matches its reviewed digest, so nothing ran.");
        } catch (SandboxUnavailableException e) {
            LOG.error(e.getMessage());
            throw new ProblemException(
                    503,
                    "sandbox-unavailable",
                    "The sandbox failed to start. The operator can find the cause in controller-svc's log.");
        }
    }

    /** See {@link TerminalFrames#requireValidResult}. */
    public void requireValidResult(Install install, Invocation invocation, Operation operation, JsonNode result) {
        withProblems(() -> {
            TerminalFrames.requireValidResult(
                    result, invocation, new Host(install, invocation, operation, Mandate.VERIFYING));
            return result;
        });
    }

    /** Runs work, and throws its {@link AttemptFault} as a {@link ProblemException}. */
    public static <T> T withProblems(Supplier<T> work) {
        try {
            return work.get();
        } catch (AttemptFault fault) {
            throw ProblemException.fromJson(fault.problem().toJson());
        }
    }

    @PreDestroy
    void stop() {
        pipeThreads.shutdownNow();
    }

    private final class Host implements AttemptHost {
        private final Install install;
        private final Invocation invocation;
        private final Operation operation;
        private final Mandate mandate;
        private Optional<CallPolicy> policy = Optional.empty();

        Host(Install install, Invocation invocation, Operation operation, Mandate mandate) {
            this.install = install;
            this.invocation = invocation;
            this.operation = operation;
            this.mandate = mandate;
        }

        @Override
        public byte[] archive() {
            return artifacts.archive(install.team(), install.digest());
        }

        /** Each call is journalled before it leaves, and is never sent again. */
        @Override
        public JsonNode fetch(JsonNode frame, int ordinal, Duration remaining) {
            // egress-svc refuses and audits the first call past the limit; the rest must not grow the records.
            if (ordinal > CallPolicy.MAX_CALLS + 1) {
                return CallReport.error(CallOutcome.REFUSED, "").reply();
            }
            Standing now = calls.open(
                    operation, CallHead.of(frame), policy().decide(frame).effect());
            Optional<ProblemException> withdrawn = mandate.refusal(operation, invocation.action(), now)
                    .or(() -> suspension(Suspensions.among(now.credentialHits())));
            if (withdrawn.isPresent()) {
                calls.close(
                        operation,
                        CallReport.error(CallOutcome.REFUSED, withdrawn.get().detail()),
                        Duration.ZERO);
                throw withdrawn.get();
            }
            long began = System.nanoTime();
            CallReport report;
            try {
                report = egress.relay(invocation.context().within(now.narrowing()), ordinal, remaining, frame);
            } catch (ProblemException e) {
                throw AttemptFault.transport("made a call that egress-svc could not serve (" + e.code() + ")");
            }
            calls.close(operation, report, Duration.ofNanos(System.nanoTime() - began));
            if (report.status().equals(OptionalInt.of(401))) {
                policy().integrations().stream()
                        .filter(provider -> CallHead.of(frame).host().equals(Optional.of(provider.host())))
                        .forEach(provider -> integrations.reportRejected(install, provider.id()));
            }
            return report.reply();
        }

        /** Once a credential is suspended, a right guess and a wrong one get the same answer, even from attempts already queued. */
        @Override
        public Screening screen(JsonNode frame) {
            if (!invocation.holdsCredentials()) {
                return egress.screen(invocation.context(), frame);
            }
            CompletableFuture<Map<String, List<String>>> before =
                    suspensions.of(install.team()).subscribeAsCompletionStage();
            Screening screening = egress.screen(invocation.context(), frame);
            suspension(Database.await(Uni.createFrom().completionStage(before))
                            .getOrDefault(install.assistant(), List.of()))
                    .ifPresent(refusal -> {
                        throw refusal;
                    });
            suspensions.count(
                    install.team(),
                    install.assistant(),
                    screening.found(),
                    key -> operation
                            .event("credential.suspend", AuditEvent.Result.DENIED, "the Action's output held the value")
                            .with("credential", key)
                            .with("caller", Caller.CONTROLLER));
            return screening;
        }

        private Optional<ProblemException> suspension(List<String> suspended) {
            return suspensions.refusal(install.team(), install.assistant(), invocation.action(), suspended);
        }

        /** The policy that egress-svc enforces. Here it tells the journal whether a call reads or writes. */
        private CallPolicy policy() {
            if (policy.isEmpty()) {
                ActionContract action = invocation.action();
                policy = Optional.of(new CallPolicy(
                        install.policy().manifest(),
                        action,
                        invocation.context(),
                        providers.among(action.integrations()).await().indefinitely()));
            }
            return policy.get();
        }
    }
}

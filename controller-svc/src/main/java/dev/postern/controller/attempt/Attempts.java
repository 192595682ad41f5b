package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.file.Files;
import dev.postern.controller.install.Artifacts;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.Operation;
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
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.call.Screening;
import io.quarkus.runtime.Startup;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs attempts for the Space: their calls are journalled, and go through egress-svc. */
@Startup
@Singleton
public final class Attempts {
    private static final Logger LOG = Logger.getLogger(Attempts.class);

    private final ExecutorService pipeThreads = Executors.newCachedThreadPool();
    private final ActionExecutors executors;
    private final Artifacts artifacts;
    private final ProviderCalls calls;
    private final Egress egress;
    private final Suspensions suspensions;
    private final Files files;

    Attempts(
            Sandbox sandbox,
            Artifacts artifacts,
            ProviderCalls calls,
            Egress egress,
            Suspensions suspensions,
            Files files) {
        this.files = files;
        this.executors = new ActionExecutors(sandbox, pipeThreads);
        sandbox.coldStartCause().ifPresent(LOG::warn);
        this.artifacts = artifacts;
        this.calls = calls;
        this.egress = egress;
        this.suspensions = suspensions;
    }

    /** Returns how the attempt ended, or throws the {@link ProblemException} of a fault. */
    public Ending run(
            Install install, Invocation invocation, Operation operation, Mandate mandate, Approvals approvals) {
        try (Host host = new Host(install, invocation, operation, mandate, approvals)) {
            return withProblems(() -> executors.run(invocation, host));
        } catch (CallHeldException held) {
            return held.ending();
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
                    result, invocation, new Host(install, invocation, operation, Mandate.VERIFYING, Approvals.NONE));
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

    private final class Host implements AttemptHost, AutoCloseable {
        private final Install install;
        private final Invocation invocation;
        private final Operation operation;
        private final ProviderCalls.OfAttempt own;
        private FairPool.@Nullable Permit fileMemory;

        Host(Install install, Invocation invocation, Operation operation, Mandate mandate, Approvals approvals) {
            this.install = install;
            this.invocation = invocation;
            this.operation = operation;
            this.own = calls.new OfAttempt(install, invocation, operation, mandate, approvals);
        }

        @Override
        public byte[] archive() {
            return artifacts.archive(install.team(), install.digest());
        }

        @Override
        public JsonNode fetch(JsonNode frame, int ordinal, Duration remaining) {
            return own.fetch(frame, ordinal, remaining);
        }

        /** Once a credential is suspended, a right guess and a wrong one get the same answer, even from attempts already queued. */
        @Override
        public Screening screen(JsonNode frame) {
            if (!invocation.holdsCredentials()) {
                return egress.screen(invocation.context(), frame);
            }
            CompletableFuture<Map<String, List<String>>> before = suspensions.of(install.team());
            Screening screening = egress.screen(invocation.context(), frame);
            suspension(Database.await(before).getOrDefault(install.assistant(), List.of()))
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

        @Override
        public Content file(String id) {
            if (fileMemory == null) {
                fileMemory = files.awaitMemory(install.team());
            }
            return files.toSend(
                    install.team(), id, Optional.of(operation.principal()).filter(caller -> operation.isAgents()));
        }

        @Override
        public JsonNode keep(String name, byte[] bytes) {
            try {
                return files.store(install.team(), name, bytes, Optional.of(operation.principal()))
                        .toJson();
            } catch (ProblemException refused) {
                throw new AttemptFault(refused.status(), refused.code(), refused.detail());
            }
        }

        @Override
        public void close() {
            if (fileMemory != null) {
                fileMemory.close();
            }
        }

        private Optional<ProblemException> suspension(List<String> suspended) {
            return suspensions.refusal(install.team(), install.assistant(), invocation.action(), suspended);
        }
    }
}

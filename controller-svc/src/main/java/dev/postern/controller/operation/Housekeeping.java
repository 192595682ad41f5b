package dev.postern.controller.operation;

import dev.postern.controller.ControllerConfig;
import dev.postern.controller.file.Files;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Leases;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Status;
import dev.postern.controller.notification.Notifier;
import dev.postern.controller.passkey.Sessions;
import dev.postern.controller.rule.RuleCounts;
import dev.postern.controller.team.Teams;
import dev.postern.sandbox.Sandbox;
import dev.postern.service.Schedule;
import dev.postern.service.problem.ProblemException;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** What happens with no caller. Every replica does all of it; the journal lets only one win each change. */
@Singleton
final class Housekeeping {

    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration HOUR = Duration.ofHours(1);

    /** A thread for each chore, so that a slow verifier cannot cost a lease. */
    private final Schedule schedule = new Schedule(6);

    private final OperationStore store;

    Housekeeping(OperationStore store) {
        this.store = store;
    }

    void onStart(
            @Observes StartupEvent event,
            Leases leases,
            OperationReader operations,
            Verification verification,
            Files files,
            Sessions sessions,
            Sandbox sandbox,
            Teams teams,
            Installs installs,
            RuleCounts ruleCounts,
            Notifier notifier,
            ControllerConfig config) {
        schedule.every(SECOND, "renew leases", leases::renew);
        schedule.every(SECOND, "send notifications", notifier::sendDue);
        schedule.every(SECOND, "settle overdue operations", () -> {
            forDue(Status.EXECUTING, operations::current);
            forDue(Status.WAITING, operations::current);
        });
        schedule.every(SECOND, "verify uncertain operations", () -> forDue(Status.UNCERTAIN, verification::verify));
        schedule.every(Duration.ofMinutes(1), "remove what has expired", () -> {
            files.removeExpired();
            sessions.removeExpired();
            ruleCounts.removeExpired();
            sandbox.retainOnly(teams.all());
            store.removeSettledBefore(Instant.now().minus(config.journalRetention()));
        });
        schedule.every(
                HOUR,
                HOUR,
                "collect artifacts",
                () -> teams.all().forEach(team -> installs.collectArtifacts(team, Optional.empty())));
    }

    /** Quarkus has waited for the open requests. An attempt whose caller hung up is finished here, under its lease. */
    void onStop(
            @Observes ShutdownEvent event,
            Leases leases,
            @ConfigProperty(name = "quarkus.shutdown.timeout") Duration limit)
            throws InterruptedException {
        leases.awaitIdle(limit);
        schedule.stop();
    }

    private void forDue(Status status, Consumer<Operation> chore) {
        for (Operation operation : store.due(status)) {
            Schedule.attempt("advance operation " + operation.id(), () -> {
                try {
                    chore.accept(operation);
                } catch (ProblemException notYet) {
                    // Such as the Team's rate. The operation stays due.
                }
            });
        }
    }
}

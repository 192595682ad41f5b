package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.attempt.Mandate;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.IdempotencyKey;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.SupersededException;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.controller.secret.Suspensions;
import dev.postern.controller.team.CallerStanding;
import dev.postern.controller.team.Requester;
import dev.postern.controller.team.Teams;
import dev.postern.controller.team.Tokens;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Starts operations. REST and MCP both come through here, so the same limits and confirmation apply to both. */
@Singleton
public final class Invoker {
    /** How long a repeated call waits for the first to finish, before it is told that it is still executing. */
    private static final Duration REPEAT_WAIT = Duration.ofSeconds(30);

    private final Teams teams;
    private final Installs installs;
    private final Steps steps;
    private final Integrations integrations;
    private final TeamLimits limits;
    private final Journal journal;
    private final OperationStore store;
    private final Runner runner;
    private final OperationReader operations;
    private final Suspensions suspensions;
    private final OperationJudge judge;

    Invoker(
            Teams teams,
            Installs installs,
            Steps steps,
            Integrations integrations,
            TeamLimits limits,
            Journal journal,
            OperationStore store,
            Runner runner,
            OperationReader operations,
            Suspensions suspensions,
            OperationJudge judge) {
        this.judge = judge;
        this.suspensions = suspensions;
        this.teams = teams;
        this.installs = installs;
        this.steps = steps;
        this.integrations = integrations;
        this.limits = limits;
        this.journal = journal;
        this.store = store;
        this.runner = runner;
        this.operations = operations;
    }

    /**
     * A call of an Action, as its caller worded it.
     *
     * @param conversational whether a person is at hand, so that it may wait for an Integration instead of being refused
     */
    public record Call(
            TeamId team,
            String assistant,
            String action,
            ObjectNode input,
            Optional<String> idempotencyKey,
            boolean conversational) {}

    /**
     * Returns the operation once it has ended or waits for a person; a failed one too. A problem is thrown only when
     * the call started nothing.
     */
    public Operation invoke(Requester requester, Call call) {
        return invoke(
                requester,
                call,
                () -> installs.find(call.team(), call.assistant())
                        .orElseThrow(() -> notFound("The Team has not installed this Assistant.")));
    }

    /** The same, for a caller that has just read the install. */
    public Operation invoke(Requester requester, Call call, Supplier<Install> installed) {
        Optional<IdempotencyKey> key = call.idempotencyKey()
                .map(text -> IdempotencyKey.of(
                        text, requester.caller().id(), call.assistant(), call.action(), call.input()));
        try (QueuePermit permit = limits.enter(call.team())) {
            return repeated(requester, call, key).orElseGet(() -> {
                try {
                    return start(requester, call, installed, key, permit);
                } catch (SupersededException lostTheRace) {
                    return repeated(requester, call, key).orElseThrow(() -> lostTheRace);
                }
            });
        }
    }

    private Optional<Operation> repeated(Requester requester, Call call, Optional<IdempotencyKey> key) {
        return key.flatMap(given -> store.byKey(call.team(), given))
                .map(operation -> operations.awaitLeaving(requester, operation, Set.of(Status.EXECUTING), REPEAT_WAIT));
    }

    private Operation start(
            Requester requester,
            Call call,
            Supplier<Install> installed,
            Optional<IdempotencyKey> key,
            QueuePermit permit) {
        Caller caller = requester.caller();
        Supplier<CallerStanding> reading = teams.standingOf(call.team(), caller.id());
        Install install = installed.get();

        ActionContract action = install.action(call.action())
                .orElseThrow(() -> notFound("The Assistant has no such Action; it has "
                        + install.actions().stream()
                                .map(ActionContract::id)
                                .limit(Contract.MAX_LISTED)
                                .toList() + "."));
        CallerStanding standing = reading.get();
        if (standing.paused()) {
            throw Tokens.paused();
        }
        Optional<ProblemException> unconnected = integrations.prepare(install, action);
        if (unconnected.isPresent() && !call.conversational()) {
            throw unconnected.get();
        }
        Step step = steps.first(install, action, call.input(), caller, standing.keepInputs());
        OperationJudge.Judgement judgement = judge.judge(step, standing, false);
        step.operation().decidedBy(judgement.rule());
        if (judgement.refusal().isPresent()) {
            journal.refuse(step.operation(), judgement.refusal().get());
            return step.operation();
        }
        if (unconnected.isPresent() || judgement.waits()) {
            // Nobody is asked to approve what could not run.
            suspensions
                    .refusal(call.team(), call.assistant(), action, suspensions.of(call.team(), call.assistant()))
                    .ifPresent(refusal -> {
                        throw refusal;
                    });
            journal.beginWaiting(step.operation(), steps.toWait(step).toJson(), key);
            return step.operation();
        }
        journal.beginExecuting(step.operation(), step.state().forVerifier(action), key);
        return runner.run(
                step.operation(), new Mandate(requester.token(), judgement.unconfirmed(), false), permit, () -> step);
    }

    private static ProblemException notFound(String detail) {
        return new ProblemException(404, "action-not-found", detail);
    }
}

package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.controller.attempt.Attempts;
import dev.postern.controller.attempt.Mandate;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.Status;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Verifier;
import dev.postern.spec.json.StrictJson;
import jakarta.inject.Singleton;
import java.util.Optional;

/**
 * Asks an uncertain operation's declared verifier whether its write occurred. The write itself is never repeated:
 * after {@code not_occurred} the operation is without effect, and calling again is up to its caller.
 */
@Singleton
final class Verification {
    private static final String PRINCIPAL = "verifier";

    private final Steps steps;
    private final Integrations integrations;
    private final TeamLimits limits;
    private final Journal journal;
    private final Runner runner;
    private final Attempts attempts;

    Verification(
            Steps steps,
            Integrations integrations,
            TeamLimits limits,
            Journal journal,
            Runner runner,
            Attempts attempts) {
        this.steps = steps;
        this.integrations = integrations;
        this.limits = limits;
        this.journal = journal;
        this.runner = runner;
        this.attempts = attempts;
    }

    /** Resolves the operation if the verifier is conclusive. Otherwise it stays uncertain, perhaps with a problem. */
    void verify(Operation uncertain) {
        try (QueuePermit permit = limits.enter(uncertain.team())) {
            Optional<Step> stored = steps.stored(uncertain);
            journal.claimVerification(uncertain);
            stored.ifPresent(original -> {
                Verifier verifier = original.action().verifier().orElseThrow();
                Operation check = ask(verifier, original, permit);
                check.result().ifPresent(report -> conclude(original, verifier, report, PRINCIPAL + " " + check.id()));
            });
        }
    }

    private Operation ask(Verifier verifier, Step original, QueuePermit permit) {
        ObjectNode input = StrictJson.object();
        verifier.input()
                .forEach((name, binding) -> input.set(
                        name,
                        binding instanceof Verifier.FromInput part
                                ? original.state().input().at(part.pointer())
                                : TextNode.valueOf(original.operation().id().toString())));
        // The Captain reviewed this verifier, so it runs even where callers cannot see it.
        ActionContract action =
                original.install().policy().contract().action(verifier.action()).orElseThrow();
        integrations.require(original.install(), action);
        Step step = steps.first(
                original.install(),
                action,
                input,
                new Caller(PRINCIPAL, PRINCIPAL, Optional.empty()),
                original.operation().record().input().isPresent());
        journal.beginExecuting(step.operation(), Optional.empty(), Optional.empty());
        Operation check = runner.run(step.operation(), Mandate.VERIFYING, permit, () -> step);
        if (check.status() == Status.WAITING) {
            journal.fail(
                    check,
                    new ProblemException(
                            428,
                            "verifier-interactive",
                            "The verifier asked for a person, which a verifier may not do. A Captain must resolve the operation."),
                    false);
        }
        return check;
    }

    private void conclude(Step original, Verifier verifier, JsonNode report, String by) {
        String outcome = report.at(verifier.outcome()).asText();
        if (outcome.equals("not_occurred")) {
            journal.resolve(original.operation(), false, Optional.empty(), by);
        } else if (outcome.equals("occurred") && report.at(verifier.result()) instanceof ObjectNode result) {
            attempts.requireValidResult(
                    original.install(), original.invocation(Optional.empty()), original.operation(), result);
            journal.resolve(original.operation(), true, Optional.of(result), by);
        }
    }
}

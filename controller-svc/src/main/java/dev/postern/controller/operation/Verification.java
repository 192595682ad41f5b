package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.controller.attempt.Attempts;
import dev.postern.controller.attempt.Mandate;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.journal.Entry;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Status;
import dev.postern.controller.limit.Limits;
import dev.postern.controller.limit.Place;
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
    private final Limits limits;
    private final Journal journal;
    private final Runner runner;
    private final Attempts attempts;

    Verification(
            Steps steps, Integrations integrations, Limits limits, Journal journal, Runner runner, Attempts attempts) {
        this.steps = steps;
        this.integrations = integrations;
        this.limits = limits;
        this.journal = journal;
        this.runner = runner;
        this.attempts = attempts;
    }

    /** Resolves the operation if the verifier is conclusive. Otherwise it stays uncertain, perhaps with a problem. */
    void verify(Entry uncertain) {
        try (Place place = limits.enter(uncertain.team())) {
            Optional<Step> stored = steps.stored(uncertain);
            journal.claimVerification(uncertain);
            stored.ifPresent(original -> {
                Verifier verifier = original.action().verifier().orElseThrow();
                Entry check = ask(verifier, original, place);
                check.result().ifPresent(report -> conclude(original, verifier, report, PRINCIPAL + " " + check.id()));
            });
        }
    }

    private Entry ask(Verifier verifier, Step original, Place place) {
        ObjectNode input = StrictJson.object();
        verifier.input()
                .forEach((name, binding) -> input.set(
                        name,
                        binding instanceof Verifier.FromInput part
                                ? original.progress().input().at(part.pointer())
                                : TextNode.valueOf(original.entry().id().toString())));
        // The Captain reviewed this verifier, so it runs even where callers cannot see it.
        ActionContract action =
                original.install().policy().contract().action(verifier.action()).orElseThrow();
        integrations.require(original.install(), action);
        Step step = steps.first(original.install(), action, input, PRINCIPAL);
        journal.beginExecuting(step.entry(), Optional.empty(), Optional.empty());
        Entry check = runner.run(step.entry(), Mandate.VERIFYING, place, () -> step);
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
            journal.resolve(original.entry(), false, Optional.empty(), by);
        } else if (outcome.equals("occurred") && report.at(verifier.result()) instanceof ObjectNode result) {
            attempts.requireValidResult(original.install(), original.grant(), original.entry(), result);
            journal.resolve(original.entry(), true, Optional.of(result), by);
        }
    }
}

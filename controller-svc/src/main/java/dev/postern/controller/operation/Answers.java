package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.EarlierAnswerView;
import dev.postern.api.StoredInputView;
import dev.postern.api.Views;
import dev.postern.controller.attempt.Mandate;
import dev.postern.controller.factor.Factors;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationRecord;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.controller.passkey.Passkeys;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.controller.team.CallerStanding;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.StoredValue;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.request.HumanRequest;
import dev.postern.spec.request.Transcript;
import dev.postern.spec.value.Secret;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Takes a person's answer to a waiting operation. An answer that is refused leaves the request open; one that is
 * accepted uses it up in one commit, so of any number of answers only one has an effect.
 */
@Singleton
final class Answers {
    private final Steps steps;
    private final Factors factors;
    private final Passkeys passkeys;
    private final Integrations integrations;
    private final StoredInputs storedInputs;
    private final TeamLimits limits;
    private final Journal journal;
    private final Runner runner;
    private final Teams teams;
    private final OperationJudge judge;

    Answers(
            Steps steps,
            Factors factors,
            Passkeys passkeys,
            Integrations integrations,
            StoredInputs storedInputs,
            TeamLimits limits,
            Journal journal,
            Runner runner,
            Teams teams,
            OperationJudge judge) {
        this.teams = teams;
        this.judge = judge;
        this.steps = steps;
        this.factors = factors;
        this.passkeys = passkeys;
        this.integrations = integrations;
        this.storedInputs = storedInputs;
        this.limits = limits;
        this.journal = journal;
        this.runner = runner;
    }

    /** Ends the operation without running the Action again. */
    Operation deny(Operation waiting, Caller person) {
        waiting.answered(OperationRecord.Kind.DENIED, person.name());
        return end(
                waiting,
                new ProblemException(
                        403,
                        "request-denied",
                        (person.role().equals(Caller.APPROVER) ? "An approver" : "The Captain")
                                + " denied the request."));
    }

    /** Runs the next attempt, and returns the operation as it then stands. {@code warnings} takes any about a secret. */
    Operation accept(Operation waiting, Caller person, JsonNode value, Consumer<String> warnings) {
        Optional<Step> stored = steps.stored(waiting);
        if (stored.isEmpty()) {
            return end(waiting, stale("The Assistant was replaced or uninstalled"));
        }
        Step step = stored.get();
        Map<String, Long> held = steps.held(step.install(), step.action());
        Optional<String> staleness = Steps.staleness(step, held);
        if (staleness.isPresent()) {
            return end(waiting, stale(staleness.get()));
        }
        Optional<HumanRequest> request = step.state()
                .request()
                .map(asked -> HumanRequest.parse(
                        asked, step.install().policy().contract().catalog()));
        CallerStanding standing =
                teams.standingOf(waiting.team(), waiting.principal()).get();
        if (standing.paused()) {
            throw new ProblemException(
                    409,
                    "agent-paused",
                    "The agent or its Team is paused, so the request stays open. A Captain can resume it, and anyone here can deny the request.");
        }
        // A secret that was stored while this request waited is not replaced.
        Optional<String> missing = request.flatMap(HumanRequest::storedInput).filter(id -> !held.containsKey(id));
        boolean storedMeanwhile =
                missing.isEmpty() && request.flatMap(HumanRequest::storedInput).isPresent();
        if (missing.isPresent() && person.role().equals(Caller.APPROVER)) {
            throw new ProblemException(403, "forbidden", "Only a Captain can store a secret. The request stays open.");
        }
        try (QueuePermit permit = limits.enterFirst(waiting.team())) {
            integrations.require(step.install(), step.action());
            Transcript transcript = storedMeanwhile ? step.state().transcript() : check(step, request, value);
            if (storedMeanwhile && value.isTextual()) {
                warnings.accept(
                        "This secret had been stored meanwhile, so that value was kept and yours was not used.");
            }
            Optional<ProblemException> refusal =
                    judge.judge(step, standing, true).refusal();
            if (refusal.isPresent()) {
                return end(waiting, refusal.get());
            }
            OperationState next = step.state()
                    .answered(
                            transcript,
                            request.filter(asked -> !asked.isAuthorization()
                                            && asked.storedInput().isEmpty())
                                    .map(asked -> shown(step, asked, value)))
                    .withGenerations(held);
            waiting.answered(
                    request.map(HumanRequest::isAuthorization).orElse(true)
                            ? OperationRecord.Kind.APPROVED
                            : OperationRecord.Kind.ANSWERED,
                    person.name());
            journal.resume(waiting, next.forVerifier(step.action()));
            return runner.run(waiting, Mandate.ANSWERED, permit, () -> {
                Map<String, Long> collected = new HashMap<>(held);
                missing.ifPresent(
                        id -> collected.put(id, store(step.install(), id, new Secret(value.asText()), warnings)));
                return step.with(next.withGenerations(collected));
            });
        }
    }

    /** Returns the generation to use. Of two answers at once, the first is stored and serves both. */
    private long store(Install install, String id, Secret value, Consumer<String> warnings) {
        try {
            StoredInputView saved = storedInputs.write(install, id, value, Optional.of(0L));
            Views.each(saved.warnings()).forEach(warnings);
            return saved.generation().orElseThrow();
        } catch (ProblemException e) {
            return Optional.ofNullable(
                            e.status() == 409 ? storedInputs.held(install).get(id) : null)
                    .orElseThrow(() -> e);
        }
    }

    private EarlierAnswerView shown(Step step, HumanRequest asked, JsonNode value) {
        ObjectNode question = asked.render(
                step.install().artifact().pack(),
                teams.get(step.install().team()).locale());
        return new EarlierAnswerView(
                question.required("label").asText(), value.isTextual() ? value.asText() : value.toString());
    }

    /** Options for the passkey proof that answers this request, and no other. */
    ObjectNode challenge(Operation waiting) {
        return passkeys.challenge(waiting.team(), purpose(waiting));
    }

    private static String purpose(Operation waiting) {
        return "request " + waiting.requestId().orElseThrow();
    }

    /** Returns the transcript with the answer. Confirmations, proofs and Stored Inputs never enter it. */
    private Transcript check(Step step, Optional<HumanRequest> asked, JsonNode value) {
        Transcript transcript = step.state().transcript();
        if (asked.isEmpty()) {
            require(value.booleanValue() ? Optional.empty() : Optional.of("must be true"));
            return transcript;
        }
        HumanRequest request = asked.get();
        if (request.kind().equals("auth:passkey")) {
            require(
                    value.isObject()
                            ? Optional.empty()
                            : Optional.of("must be a passkey's proof; open the request's url in a browser"));
            passkeys.requireAnyones(step.install().team(), purpose(step.operation()), value);
            return transcript.with(request, BooleanNode.TRUE);
        }
        if (request.kind().startsWith("auth:")) {
            require(value.isTextual() ? Optional.empty() : Optional.of("must be the password or the code, as text"));
            factors.require(
                    step.install().team(), request.kind().substring("auth:".length()), new Secret(value.asText()));
            return transcript.with(request, BooleanNode.TRUE);
        }
        require(request.fault(value));
        if (request.storedInput().isPresent()) {
            StoredInput input = step.install()
                    .policy()
                    .manifest()
                    .storedInput(request.storedInput().get())
                    .orElseThrow();
            require(StoredValue.of(input, new Secret(value.asText())).fault());
            return transcript;
        }
        return transcript.with(request, value);
    }

    private Operation end(Operation waiting, ProblemException problem) {
        journal.fail(waiting, problem, false);
        return waiting;
    }

    private static void require(Optional<String> fault) {
        fault.ifPresent(reason -> {
            throw new ProblemException(422, "answer-invalid", "The value " + reason + ".");
        });
    }

    private static ProblemException stale(String cause) {
        return new ProblemException(
                409, "operation-stale", cause + " while the request waited, so nothing ran. Call the Action again.");
    }
}

package dev.postern.controller.attempt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.driver.ServiceRelay;
import dev.postern.controller.grant.Integrations;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.CallLog;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.Standing;
import dev.postern.controller.rule.RuleCounts;
import dev.postern.controller.rule.RuleStore;
import dev.postern.controller.secret.Suspensions;
import dev.postern.executor.AttemptFault;
import dev.postern.executor.Ending;
import dev.postern.executor.Invocation;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.CallHead;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.route.ServiceOperation;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.AgentRules;
import dev.postern.spec.rule.Decision;
import dev.postern.spec.rule.OperationRules;
import dev.postern.spec.rule.RuleSet;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Takes the provider calls of attempts through the journal, the Team's rules and egress-svc. */
@Singleton
final class ProviderCalls {
    private final CallLog log;
    private final Egress egress;
    private final ServiceRelay services;
    private final RuleStore rules;
    private final RuleCounts counts;
    private final Suspensions suspensions;
    private final ProviderDirectory providers;
    private final Integrations integrations;

    ProviderCalls(
            CallLog log,
            Egress egress,
            RuleStore rules,
            RuleCounts counts,
            Suspensions suspensions,
            ProviderDirectory providers,
            Integrations integrations,
            ServiceRelay services) {
        this.services = services;
        this.log = log;
        this.egress = egress;
        this.rules = rules;
        this.counts = counts;
        this.suspensions = suspensions;
        this.providers = providers;
        this.integrations = integrations;
    }

    /** The calls of one attempt. */
    final class OfAttempt {
        private final Install install;
        private final Invocation invocation;
        private final Operation operation;
        private final Mandate mandate;
        private final int requestsApproved;
        private final List<HeldRequest> unsent;
        private boolean approved;
        private @Nullable List<Provider> declared;

        OfAttempt(Install install, Invocation invocation, Operation operation, Mandate mandate, Approvals approvals) {
            this.install = install;
            this.invocation = invocation;
            this.operation = operation;
            this.mandate = mandate;
            this.requestsApproved = approvals.requests().size();
            this.unsent = new ArrayList<>(
                    approvals.requests().stream().map(HeldRequest::new).toList());
            this.approved = approvals.operation() || invocation.context().authorized();
        }

        /** Each call is journalled before it leaves, and is never sent again. Throws {@link CallHeldException} for one that must wait. */
        JsonNode fetch(JsonNode asked, int ordinal, Duration remaining) {
            // egress-svc refuses and audits the first call past the limit; the rest must not grow the records.
            if (ordinal > CallPolicy.MAX_CALLS + 1) {
                return CallReport.error(CallOutcome.REFUSED, "").reply();
            }
            // An approved request takes the place of the first call that has its method, URL and effect.
            Optional<HeldRequest> approvedRequest = unsent.stream()
                    .filter(held -> held.replacing(asked)
                            .filter(same -> decide(invocation.context(), same).effect()
                                    == decide(invocation.context(), asked).effect())
                            .isPresent())
                    .findFirst();
            approvedRequest.ifPresent(unsent::remove);
            JsonNode frame =
                    approvedRequest.flatMap(held -> held.replacing(asked)).orElse(asked);
            boolean written = operation.mayHaveWritten();
            AttemptContext context = invocation.context();
            Verdict verdict = decide(context, frame);
            Standing now = log.open(operation, frame, verdict.effect());
            long began = System.nanoTime();
            mandate.refusal(operation, invocation.action(), now)
                    .or(() -> suspensions.refusal(
                            install.team(),
                            install.assistant(),
                            invocation.action(),
                            Suspensions.among(now.credentialHits())))
                    .ifPresent(withdrawn -> {
                        log.close(
                                operation,
                                CallReport.error(CallOutcome.REFUSED, withdrawn.detail()),
                                Optional.empty(),
                                Duration.ZERO);
                        throw withdrawn;
                    });
            if (!now.narrowing().equals(context.narrowing())) {
                context = context.within(now.narrowing());
                verdict = decide(context, frame);
            }
            Optional<String> rule = Optional.empty();
            if (operation.isAgents() && ordinal <= CallPolicy.MAX_CALLS && verdict instanceof Verdict.Admitted call) {
                RuleSet set = rules.of(install.team(), now.caller());
                OperationRules.CallRuling ruled = new OperationRules(
                                set,
                                new OperationRules.Subject(
                                        operation.agent(), install.policy(), invocation.action(), invocation.input()),
                                now.caller().confirmMutating(),
                                Instant.now())
                        .onCall(
                                call,
                                approved,
                                approvedRequest.map(HeldRequest::digest),
                                counts.of(install.team(), operation.id(), operation.callCount()));
                rule = ruled.ruling().rule().flatMap(set::byId).map(AccessRule::sentence);
                if (ruled.ruling().decision() == Decision.ASK) {
                    return hold(call.request(), rule, written);
                }
                context = context.under(ruled.rules());
                approved |= approvedRequest.isPresent() && ruled.ruling().decision() == Decision.ALLOW;
            } else if (operation.isAgents()) {
                // The rules have not been asked, so the call must not leave even if egress-svc knows a provider's
                // routes differently.
                context = context.under(AgentRules.REFUSING);
            }
            CallReport report = relay(context, ordinal, remaining, frame);
            log.close(operation, report, rule, Duration.ofNanos(System.nanoTime() - began));
            return report.reply();
        }

        /** After an approval the Action runs again from the top, so a call cannot wait once a write has left. */
        private JsonNode hold(ProviderRequest request, Optional<String> rule, boolean written) {
            if (!written && requestsApproved < Approvals.MAX_REQUESTS) {
                log.close(operation, CallReport.error(CallOutcome.HELD, "it needs an approval"), rule, Duration.ZERO);
                throw new CallHeldException(
                        new Ending.Held(HeldRequest.of(request).kept(), rule));
            }
            CallReport refusal = CallReport.error(
                    CallOutcome.REFUSED,
                    "it needs an approval, which cannot be asked for "
                            + (written
                                    ? "after a write has left"
                                    : "more than " + Approvals.MAX_REQUESTS + " times in one operation"));
            log.close(operation, refusal, rule, Duration.ZERO);
            return refusal.reply();
        }

        private CallReport relay(AttemptContext context, int ordinal, Duration remaining, JsonNode frame) {
            if (CallHead.of(frame).host().filter(ServiceOperation::isHost).isPresent()) {
                return relayToService(context, ordinal, remaining, frame);
            }
            CallReport report;
            try {
                report = egress.relay(context, ordinal, remaining, frame);
            } catch (ProblemException e) {
                throw AttemptFault.transport("made a call that egress-svc could not serve (" + e.code() + ")");
            }
            if (report.status().equals(OptionalInt.of(401))) {
                integrationProviders().stream()
                        .filter(provider -> CallHead.of(frame).host().equals(Optional.of(provider.host())))
                        .forEach(provider -> integrations.reportRejected(install, provider.id()));
            }
            return report;
        }

        /** Only the controller holds the Team's principal, so here it enforces the verdict itself. */
        private CallReport relayToService(AttemptContext context, int ordinal, Duration remaining, JsonNode frame) {
            Verdict verdict = CallPolicy.overLimit(ordinal, frame)
                    .map(Verdict.class::cast)
                    .orElseGet(() -> decide(context, frame));
            if (!(verdict instanceof Verdict.Admitted call)) {
                return ((Verdict.Denied) verdict).report();
            }
            ServiceOperation called = ServiceOperation.of(
                            call.request().host(), call.request().target())
                    .orElseThrow();
            return services.relay(
                    install.team(),
                    called,
                    call,
                    context.narrowing().bindings().reference(called.service()),
                    remaining);
        }

        /** The layers that egress-svc enforces, with whatever rules the context has. */
        private Verdict decide(AttemptContext context, JsonNode frame) {
            return new CallPolicy(install.policy(), invocation.action(), context, integrationProviders()).decide(frame);
        }

        private List<Provider> integrationProviders() {
            if (declared == null) {
                declared = providers
                        .among(invocation.action().integrations())
                        .await()
                        .indefinitely();
            }
            return declared;
        }
    }
}

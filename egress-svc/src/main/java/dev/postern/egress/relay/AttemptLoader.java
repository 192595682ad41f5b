package dev.postern.egress.relay;

import dev.postern.service.peer.PolicyClient;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.contract.ActionContract;
import io.quarkus.arc.All;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** What the other Services know of an attempt: its policy, which never changes, and its values, which are never kept. */
@Singleton
final class AttemptLoader {

    private final PolicyClient policies;
    private final ProviderDirectory providers;
    private final List<CredentialSource> sources;

    AttemptLoader(PolicyClient policies, ProviderDirectory providers, @All List<CredentialSource> sources) {
        this.providers = providers;
        this.policies = policies;
        this.sources = sources;
    }

    Uni<Attempt> of(AttemptContext context) {
        return policies.policy(context.team(), context.digest()).chain(policy -> {
            ActionContract action = policy.contract()
                    .action(context.action())
                    .orElseThrow(
                            () -> new ProblemException(404, "action-not-found", "The artifact has no such Action."));
            return providers
                    .named(action.integrations())
                    .map(found -> new Attempt(
                            context.team(),
                            policy.manifest(),
                            new CallPolicy(policy, action, context, found),
                            context.narrowing().bindings()));
        });
    }

    Uni<HeldValues> open(Attempt attempt) {
        return Uni.join()
                .all(sources.stream().map(source -> source.open(attempt)).toList())
                .andFailFast()
                .map(kinds ->
                        new HeldValues(kinds.stream().flatMap(List::stream).toList()));
    }
}

package dev.postern.controller.install;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.api.ReviewView;
import dev.postern.review.Plan;
import dev.postern.review.Reach;
import dev.postern.review.Review;
import dev.postern.review.Terms;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.manifest.Provider;
import java.util.List;
import java.util.Optional;

/**
 * A plan, with all that a Captain needs to decide on it.
 *
 * @param revision applying the plan with this {@link Basis} does exactly what it shows, or nothing
 */
public record Proposal(Plan plan, List<Provider> providers, String revision) {
    /** The same version under other limits. */
    public Proposal limitedTo(Narrowing narrowing) {
        return new Proposal(
                new Plan(plan.installed(), new Terms(plan.proposed().artifact(), narrowing)), providers, revision);
    }

    public void requireRevision(String seen) {
        Basis.requireRevision(Optional.of(seen), revision);
    }

    /** The review, with the plan as one more member. */
    public ReviewView view() {
        return new Review(plan.proposed().artifact(), plan.installed().map(Terms::artifact), providers)
                .view()
                .withPlan(plan.view(revision));
    }

    public ArrayNode reach() {
        return new Reach(plan.proposed().artifact().policy(), providers)
                .toJson(plan.installed(), plan.proposed().narrowing());
    }
}

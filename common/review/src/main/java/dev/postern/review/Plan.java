package dev.postern.review;

import dev.postern.api.ChangeView;
import dev.postern.api.PlanView;
import dev.postern.api.Views;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.route.ActionRoute;
import java.util.List;
import java.util.Optional;

/**
 * What an install, an upgrade, a change of limits or a rollback would do. The command line and the Admin both show this,
 * and then apply exactly {@code proposed}.
 *
 * @param installed what it replaces, if anything
 */
public record Plan(Optional<Terms> installed, Terms proposed) {
    private static final String LIMITS = "Limits";

    /** Every difference in the Assistant and in its limits, widenings first. A first install has none to show. */
    public List<ChangeView> changes() {
        Differences differences = new Differences();
        installed.ifPresent(before -> {
            Upgrade.changes(before, proposed)
                    .forEach(change -> differences.add(change.subject(), change.description(), change.widens()));
            compare(before.narrowing(), proposed.narrowing(), differences);
            for (ActionContract action : proposed.artifact().policy().contract().actions()) {
                before.artifact().policy().contract().action(action.id()).ifPresent(old -> {
                    boolean shown = proposed.narrowing().shows(action);
                    if (shown != before.narrowing().shows(old)) {
                        differences.add(
                                "Action " + action.id(), shown ? "is no longer hidden" : "is now hidden", shown);
                    }
                });
            }
        });
        return differences.sorted();
    }

    /** Whether agents could then reach, ask or do something that they cannot now. */
    public boolean widens() {
        return installed.isEmpty() || changes().stream().anyMatch(ChangeView::widens);
    }

    public PlanView view(String revision) {
        List<String> hidden = proposed.artifact().policy().contract().actions().stream()
                .filter(action -> !proposed.narrowing().shows(action))
                .map(ActionContract::id)
                .toList();
        return PlanView.of(revision, widens(), Views.of(proposed.narrowing()), hidden, changes())
                .withUnpinned(Views.unlessEmpty(unpinned()));
    }

    /** The routes that lack a pinned parameter, and so are not held to that pin. */
    private List<String> unpinned() {
        Policy policy = proposed.artifact().policy();
        return policy.contract().actions().stream()
                .filter(proposed.narrowing()::shows)
                .flatMap(action -> policy.routesOf(action.id()).orElse(List.of()).stream())
                .filter(route -> !route.path()
                        .names()
                        .containsAll(proposed.narrowing().pins().values().keySet()))
                .map(ActionRoute::text)
                .distinct()
                .toList();
    }

    private static void compare(Narrowing before, Narrowing after, Differences differences) {
        if (before.readOnly() != after.readOnly()) {
            differences.add(
                    LIMITS, "read only (--read-only) is " + (after.readOnly() ? "set" : "lifted"), before.readOnly());
        }
        if (!before.pins().equals(after.pins())) {
            differences.add(
                    LIMITS,
                    "the pins (--pin) were " + before.pins().texts() + " and are now "
                            + after.pins().texts(),
                    !after.pins().isWithin(before.pins()));
        }
        before.bindings()
                .differences(after.bindings())
                .forEach(credential -> differences.add(
                        "Credential " + credential,
                        after.bindings()
                                .name(credential)
                                .map(name -> "is now bound to " + name)
                                .orElse("is no longer bound"),
                        true));
        if (before.only().isPresent() && after.only().isEmpty()) {
            differences.add(
                    LIMITS,
                    "the list of offered Actions (--only) is lifted, so those of later versions are offered too",
                    true);
        }
        Differences.onlyIn(after.allowPost(), before.allowPost())
                .forEach(id -> differences.add("Action " + id, "may now send POST (--allow-post)", true));
        Differences.onlyIn(before.allowPost(), after.allowPost())
                .forEach(id -> differences.add(
                        "Action " + id,
                        "may no longer send POST, unless you allow it again (--allow-post " + id + ")",
                        false));
    }
}

package dev.postern.review;

import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.route.ActionRoute;
import java.util.List;

/** Compares what each Action can reach under two sets of terms, where either gives Actions routes of their own. */
final class RouteChanges {
    private RouteChanges() {}

    static void compare(Terms before, Terms after, Differences differences) {
        Policy old = before.artifact().policy();
        Policy next = after.artifact().policy();
        for (ActionContract action : next.contract().actions()) {
            String subject = "Action " + action.id();
            if (old.contract().action(action.id()).isEmpty()) {
                continue;
            }
            List<ActionRoute> had = old.routesOf(action.id()).orElse(List.of());
            List<ActionRoute> has = next.routesOf(action.id()).orElse(List.of());
            if (old.routes().isPresent() && next.routes().isEmpty()) {
                differences.add(
                        subject, "no longer has routes of its own, so it may use all those of its credentials", true);
                continue;
            }
            for (ActionRoute route : has) {
                boolean covered = isCovered(before, after, action.id(), route);
                if (!had.contains(route)) {
                    differences.add(
                            subject,
                            "gains route " + route.text()
                                    + (route.isSensitive() ? ", which may issue or reveal credentials" : ""),
                            !covered);
                } else if (!covered
                        && after.narrowing().pins().isWithin(before.narrowing().pins())) {
                    differences.add(
                            subject,
                            "route " + route.text() + " now also takes paths that another route had kept from it",
                            true);
                }
            }
            Differences.onlyIn(had, has)
                    .forEach(route -> differences.add(subject, "loses route " + route.text(), false));
        }
    }

    /** Whether a route of {@code after} admits nothing that the Action could not already reach. */
    private static boolean isCovered(Terms before, Terms after, String action, ActionRoute route) {
        return before.artifact()
                .policy()
                .routes()
                .filter(old -> after.artifact()
                        .policy()
                        .routes()
                        .orElseThrow()
                        .isCovered(
                                action,
                                route,
                                after.narrowing().pins(),
                                old,
                                before.narrowing().pins()))
                .isPresent();
    }
}

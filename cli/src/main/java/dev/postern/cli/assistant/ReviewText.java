package dev.postern.cli.assistant;

import static java.util.stream.Collectors.joining;

import dev.postern.api.AssistantView;
import dev.postern.api.ChangeView;
import dev.postern.api.DependencyView;
import dev.postern.api.PlanView;
import dev.postern.api.ReviewView;
import dev.postern.api.ReviewedActionView;
import dev.postern.api.ReviewedInputView;
import dev.postern.api.ReviewedIntegrationView;
import dev.postern.api.RouteView;
import dev.postern.api.UpgradeView;
import dev.postern.api.Views;
import dev.postern.review.ActionGroup;
import dev.postern.spec.contract.Contract;
import java.util.ArrayList;
import java.util.List;

/** A review as a Captain reads it: where the Assistant can call, what each credential may do, each Action, and what changes. */
public final class ReviewText {
    private ReviewText() {}

    public static List<String> lines(ReviewView review) {
        AssistantView assistant = review.assistant();
        List<String> lines = new ArrayList<>();
        lines.add(
                "%s (%s %s): %s".formatted(assistant.name(), assistant.id(), assistant.version(), assistant.summary()));
        boolean imported = review.python().isEmpty() || review.sharedRoutes().isPresent();
        List<ActionGroup> groups = ActionGroup.of(review.actions());
        if (!imported) {
            lines.add(row("By", String.join(", ", assistant.creators()) + ", " + assistant.github()));
        }
        lines.add(row("Hosts", review.hosts().isEmpty() ? "none" : String.join(", ", review.hosts())));
        review.storedInputs()
                .forEach(input -> lines.addAll(
                        imported
                                ? List.of(row(
                                        "Secret",
                                        input.id() + ", sent to " + input.host() + " as " + input.placement()
                                                + ", only on the routes below"))
                                : storedInput(input)));
        review.integrations().forEach(grant -> lines.addAll(integration(grant)));
        review.sharedRoutes().ifPresent(routes -> lines.addAll(server(routes, review)));
        lines.addAll(groups.isEmpty() ? actions(review.actions()) : groups(groups, review.actions()));
        if (!imported) {
            lines.add(row("Python", review.python() + " on " + review.platform()));
            lines.addAll(dependencies(review.dependencies()));
        }
        lines.add(row("Digest", review.digest()));
        review.plan().ifPresent(plan -> lines.addAll(NarrowingText.terms(plan)));
        review.upgrade().ifPresent(upgrade -> {
            lines.add("");
            lines.addAll(
                    upgrade(upgrade, review.plan().map(PlanView::changes).orElse(upgrade.changes()), review.digest()));
        });
        return lines;
    }

    private static List<String> server(List<String> routes, ReviewView review) {
        List<String> lines = new ArrayList<>(
                List.of(
                        row(
                                "Server",
                                review.dependencies().size()
                                        + " packages, in a new sandbox for each call. Any tool may write, so each request is judged.")));
        routes.stream()
                .limit(Contract.MAX_LISTED)
                .forEach(route -> lines.add(row(lines.size() == 1 ? "Routes" : "", route)));
        if (routes.size() > Contract.MAX_LISTED) {
            lines.add(row(
                    "", "and " + (routes.size() - Contract.MAX_LISTED) + " more, which actions/_document.json lists"));
        }
        return lines;
    }

    private static List<String> groups(List<ActionGroup> groups, List<ReviewedActionView> all) {
        int width = groups.stream().mapToInt(group -> group.id().length()).max().orElse(1);
        List<String> lines =
                new ArrayList<>(List.of(row("Actions", new ActionGroup("", all).counts() + ", in these groups:")));
        groups.forEach(group -> lines.add(row("", "  " + pad(group.id(), width) + "  " + group.counts())));
        lines.add(
                row("", "--group GROUP installs only some. `assistant check --json` and the Admin list every route."));
        return lines;
    }

    private static List<String> dependencies(List<DependencyView> dependencies) {
        List<String> lines = new ArrayList<>();
        dependencies.forEach(
                each -> lines.add(row(lines.isEmpty() ? "Packages" : "", each.name() + " " + each.version())));
        return lines.isEmpty() ? List.of(row("Packages", "none")) : lines;
    }

    /** It comes last, next to the question, and the mark begins the line, where no author's words can put one. */
    private static List<String> upgrade(UpgradeView upgrade, List<ChangeView> changes, String digest) {
        if (upgrade.replaces().equals(digest) && changes.isEmpty()) {
            return List.of("This is the installed version.");
        }
        List<String> lines = new ArrayList<>();
        lines.add("Changes from the installed " + upgrade.version() + " (" + upgrade.replaces() + "):");
        int widenings = 0;
        for (ChangeView change : changes) {
            boolean widens = change.widens();
            widenings += widens ? 1 : 0;
            lines.add(row(widens ? "WIDENS" : "", change.subject() + ": " + change.description()));
        }
        lines.add(
                switch (widenings) {
                    case 0 -> "No change widens what it can reach, ask or do.";
                    case 1 -> "1 change WIDENS what it can reach, ask or do.";
                    default -> widenings + " changes WIDEN what it can reach, ask or do.";
                });
        return lines;
    }

    private static List<String> storedInput(ReviewedInputView input) {
        List<String> lines = new ArrayList<>();
        lines.add(row("Secret", input.id() + ", from " + input.helpUrl()));
        lines.add(row("", "sent to " + input.host() + " as " + input.placement() + ", only with"));
        for (RouteView route : input.routes()) {
            String selectors = Views.each(route.query()).stream()
                    .map(selector -> selector.name() + "=" + String.join("|", selector.values()))
                    .collect(joining("&"));
            lines.add(row(
                    "",
                    "  %-6s %s%s".formatted(route.method(), route.path(), selectors.isEmpty() ? "" : "?" + selectors)));
        }
        return lines;
    }

    private static List<String> integration(ReviewedIntegrationView grant) {
        List<String> lines = new ArrayList<>();
        lines.add(row("OAuth", grant.id() + ", scopes " + String.join(", ", grant.scopes())));
        grant.host().ifPresent(host -> lines.add(row("", "sent to " + host + ", only with")));
        Views.each(grant.routes()).forEach(route -> lines.add(row("", "  " + route)));
        return lines;
    }

    private static List<String> actions(List<ReviewedActionView> actions) {
        int width =
                actions.stream().mapToInt(action -> action.id().length()).max().orElse(1);
        List<String> lines = new ArrayList<>();
        for (ReviewedActionView action : actions) {
            List<String> credentials = new ArrayList<>(action.storedInputs());
            credentials.addAll(action.integrations());
            // The author's words come last, where they cannot pass for one of the columns.
            lines.add(row(
                    lines.isEmpty() ? "Actions" : "",
                    String.join(
                            "  ",
                            pad(action.id(), width),
                            pad(action.effect(), "read_only".length()),
                            "[" + (credentials.isEmpty() ? "no secret" : String.join(", ", credentials)) + "]",
                            action.description())));
            Views.each(action.routes()).forEach(route -> lines.add(row("", "  " + route)));
            if (action.sensitive().orElse(false)) {
                lines.add(row("", "  SENSITIVE: a route may issue or reveal credentials"));
            }
            if (!Views.each(action.openHosts()).isEmpty()) {
                lines.add(row(
                        "",
                        "  may use any route of " + String.join(", ", Views.each(action.openHosts()))
                                + ", without a credential"));
            }
            if (!action.humanRequests().isEmpty()) {
                lines.add(row("", "  may ask for " + String.join(", ", action.humanRequests())));
            }
            action.inputFiles().forEach(name -> lines.add(row("", "  takes a file as " + name)));
        }
        return lines;
    }

    static String row(String label, String value) {
        return "  " + pad(label, 9) + value;
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}

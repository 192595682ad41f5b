package dev.postern.review;

import dev.postern.api.AssistantView;
import dev.postern.api.DependencyView;
import dev.postern.api.ReviewView;
import dev.postern.api.ReviewedActionView;
import dev.postern.api.ReviewedInputView;
import dev.postern.api.ReviewedIntegrationView;
import dev.postern.api.RouteView;
import dev.postern.api.SelectorView;
import dev.postern.api.UpgradeView;
import dev.postern.api.Views;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.manifest.BuiltInProviders;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Route;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a Captain approves by installing an artifact: everything that its Actions can reach, and with what.
 *
 * @param installed the version that it would replace
 * @param providers those of its Integrations, as far as they are known
 */
public record Review(Admitted artifact, Optional<Admitted> installed, List<Provider> providers) {
    public Review(Admitted artifact, Optional<Admitted> installed) {
        this(artifact, installed, BuiltInProviders.ALL);
    }

    public ReviewView view() {
        Policy policy = artifact.policy();
        Manifest manifest = policy.manifest();
        BuildInfo build = artifact.build();
        Reach reach = new Reach(policy, providers);
        return ReviewView.of(
                        artifact.digest().value(),
                        new AssistantView(
                                manifest.id(),
                                manifest.version(),
                                manifest.name(),
                                manifest.summary(),
                                manifest.description(),
                                manifest.github(),
                                manifest.genesis().strip(),
                                manifest.creators()),
                        manifest.allowedHosts(),
                        manifest.storedInputs().stream().map(this::describe).toList(),
                        manifest.integrations().stream().map(this::describe).toList(),
                        policy.contract().actions().stream()
                                .map(action -> describe(action)
                                        .withOpenHosts(
                                                policy.routes().isPresent() ? List.of() : reach.openHosts(action))
                                        .withRoutes(policy.routesOf(action.id())
                                                .filter(own -> !action.is(ApiOperation.Kind.LOCAL_TOOL))
                                                .map(own -> own.stream()
                                                        .map(route -> route.verb() + " "
                                                                + (manifest.allowedHosts()
                                                                                                .size()
                                                                                        > 1
                                                                                && route.service()
                                                                                        .isEmpty()
                                                                        ? "https://" + route.host()
                                                                        : "")
                                                                + route.target())
                                                        .toList()))
                                        .withSensitive(policy.routesOf(action.id())
                                                .map(own -> own.stream().anyMatch(ActionRoute::isSensitive))))
                                .toList(),
                        build.python(),
                        build.platform(),
                        build.source().value(),
                        build.dependencies().stream()
                                .map(each -> new DependencyView(each.name(), each.version()))
                                .toList())
                .withSharedRoutes(sharedRoutes(policy))
                .withUpgrade(installed.map(current -> new UpgradeView(
                        current.digest().value(),
                        current.policy().manifest().version(),
                        Upgrade.changes(current, artifact))));
    }

    /** The routes that all of a local MCP server's tools have. */
    private static Optional<List<String>> sharedRoutes(Policy policy) {
        return policy.contract().actions().stream()
                .findFirst()
                .filter(action -> action.is(ApiOperation.Kind.LOCAL_TOOL))
                .flatMap(action -> policy.routesOf(action.id()))
                .map(routes -> routes.stream()
                        .filter(route -> route.markedRead()
                                || !route.path().toString().equals("/")
                                || routes.stream().noneMatch(ActionRoute::isOpen))
                        .map(route -> route.isOpen()
                                ? "Any method on any path of " + route.host()
                                        + ", except a path that spells a word such as token or secret"
                                : route.verb() + " https://" + route.host() + route.target())
                        .distinct()
                        .toList());
    }

    private ReviewedIntegrationView describe(Manifest.Integration integration) {
        Optional<Provider> provider = providers.stream()
                .filter(each -> each.id().equals(integration.id()))
                .findFirst();
        return new ReviewedIntegrationView(
                integration.id(),
                integration.scopes(),
                provider.map(Provider::host),
                provider.map(known -> known.routes().stream().map(Route::text).toList()));
    }

    /** Where Actions have routes of their own, a secret goes to those. */
    private ReviewedInputView describe(StoredInput input) {
        List<Route> routes = artifact.policy()
                .routes()
                .map(table -> artifact.policy().contract().actions().stream()
                        .filter(action -> action.storedInputs().contains(input.id()))
                        .map(action -> table.of(action.id()))
                        .distinct()
                        .flatMap(List::stream)
                        .filter(route -> route.host().equals(input.host()))
                        .map(route -> new Route(
                                route.method(),
                                route.graphQl().isPresent()
                                        ? route.target() + " (GraphQL "
                                                + route.verb().toLowerCase(Locale.ROOT) + ")"
                                        : route.path().toString(),
                                route.query()))
                        .distinct()
                        .toList())
                .orElse(input.routes());
        return new ReviewedInputView(
                input.id(),
                input.label(),
                input.description(),
                input.helpUrl(),
                input.host(),
                input.placement(),
                routes.stream().map(Review::describe).toList());
    }

    private static RouteView describe(Route route) {
        List<SelectorView> query = route.query().stream()
                .map(each -> new SelectorView(each.name(), each.values()))
                .toList();
        return new RouteView(route.method().name(), route.path(), Views.unlessEmpty(query));
    }

    static ReviewedActionView describe(ActionContract action) {
        return ReviewedActionView.of(
                        action.id(),
                        action.description(),
                        action.effect().wireName(),
                        action.storedInputs(),
                        action.integrations(),
                        action.inputFiles(),
                        action.humanRequests())
                .withGroup(action.operation().map(ApiOperation::group));
    }
}

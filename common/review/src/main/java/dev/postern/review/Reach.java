package dev.postern.review;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.Provider;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.Route;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.route.ServiceOperation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What each Action of one version can reach, as lanes: a credential with its host and routes, or a host with neither.
 *
 * @param providers at least those that the version's Integrations name
 */
public record Reach(Policy policy, List<Provider> providers) {
    public Reach {
        providers = List.copyOf(providers);
    }

    /** The Actions with their lanes, under a narrowing. Whatever {@code installed} did not reach is marked {@code new}. */
    public ArrayNode toJson(Optional<Terms> installed, Narrowing narrowing) {
        ArrayNode actions = StrictJson.array();
        for (ActionContract action : policy.contract().actions()) {
            boolean mayPost = narrowing.allowPost().contains(action.id());
            Optional<List<Lane>> before = installed.map(old -> old.artifact()
                    .policy()
                    .contract()
                    .action(action.id())
                    // What a hidden Action could have reached is new once it is shown.
                    .filter(earlier -> old.narrowing().shows(earlier) || !narrowing.shows(action))
                    .map(earlier -> new Reach(old.artifact().policy(), providers).lanes(earlier, old.narrowing()))
                    .orElse(List.of()));
            ObjectNode json = Review.describe(action)
                    .toJson()
                    .put(
                            "new",
                            installed
                                    .filter(old -> old.artifact()
                                            .policy()
                                            .contract()
                                            .action(action.id())
                                            .isEmpty())
                                    .isPresent())
                    .put("listed", narrowing.lists(action))
                    .put("hidden", !narrowing.shows(action))
                    .put("may_post", mayPost);
            for (Lane lane : lanes(action, narrowing)) {
                ObjectNode drawn = lane.toJson(before);
                policy.routes()
                        .ifPresent(table -> drawOwnRoutes(
                                drawn,
                                lane,
                                table,
                                action.id(),
                                action.is(ApiOperation.Kind.LOCAL_TOOL),
                                narrowing,
                                installed,
                                before));
                if (policy.routes().isEmpty() || !drawn.path("routes").isEmpty()) {
                    json.withArrayProperty("lanes").add(drawn);
                }
            }
            json.withArrayProperty("lanes");
            actions.add(json);
        }
        return actions;
    }

    /** An Action's own routes take the place of those of its credentials. */
    private static void drawOwnRoutes(
            ObjectNode drawn,
            Lane lane,
            RouteTable table,
            String action,
            boolean shared,
            Narrowing narrowing,
            Optional<Terms> installed,
            Optional<List<Lane>> before) {
        ArrayNode routes = drawn.putArray("routes");
        if (shared) {
            routes.addObject().put("method", "").put("target", "The server's routes, as listed above");
            return;
        }
        for (ActionRoute route : table.of(action)) {
            if (route.host().equals(lane.host())
                    && (route.reads() || lane.methods().contains(route.method()))) {
                boolean isNew = installed
                        .filter(old -> old.artifact()
                                        .policy()
                                        .routes()
                                        .filter(earlier -> table.isCovered(
                                                action,
                                                route,
                                                narrowing.pins(),
                                                earlier,
                                                old.narrowing().pins()))
                                        .isEmpty()
                                || before.orElseThrow().stream()
                                        .noneMatch(other ->
                                                route.reads() || other.methods().contains(route.method())))
                        .isPresent();
                routes.addObject()
                        .put("method", route.verb())
                        .put("target", route.target())
                        .put("new", isNew)
                        .put("sensitive", route.isSensitive());
            }
        }
    }

    /**
     * @param methods those that this Action may send
     * @param sent the credential's routes with one of those methods
     */
    private record Lane(Optional<Credential> credential, String host, List<Method> methods, List<Route> sent) {
        ObjectNode toJson(Optional<List<Lane>> before) {
            Optional<List<Lane>> same = before.map(lanes -> lanes.stream()
                    .filter(old -> old.host.equals(host)
                            && old.credential.map(Credential::key).equals(credential.map(Credential::key)))
                    .toList());
            ObjectNode json = StrictJson.object()
                    .put("host", host)
                    .put(
                            "new",
                            same.filter(lanes -> lanes.stream()
                                            .noneMatch(
                                                    old -> credential.isPresent() || old.methods.containsAll(methods)))
                                    .isPresent())
                    .put("methods", methods.stream().map(Method::name).collect(joining(", ")));
            ServiceOperation.of(host, "/")
                    .ifPresent(own -> json.put("host", own.service())
                            .put("credential", "A credential set")
                            .put("placement", "It stays inside the Service"));
            ArrayNode routes = json.putArray("routes");
            credential.ifPresent(held -> json.put("credential", held.title()).put("placement", held.placement()));
            for (Route route : sent) {
                routes.addObject()
                        .put("method", route.method().name())
                        .put("target", route.target())
                        .put(
                                "new",
                                same.filter(lanes -> lanes.stream().noneMatch(old -> old.admits(route)))
                                        .isPresent());
            }
            return json;
        }

        private boolean admits(Route route) {
            return sent.stream().anyMatch(old -> old.covers(route));
        }
    }

    private List<Lane> lanes(ActionContract action, Narrowing narrowing) {
        // An Action that is hidden shows what it could reach if it were not.
        List<Method> methods = Stream.of(Method.values())
                .filter(method -> method.isRead()
                        || (action.effect() == Effect.MUTATING && narrowing.readOnly())
                        || narrowing.allowsWrite(action, method))
                .toList();
        Stream<String> services = policy.routesOf(action.id()).orElse(List.of()).stream()
                .map(ActionRoute::host)
                .filter(ServiceOperation::isHost)
                .distinct();
        return Stream.concat(
                        credentials(action).stream()
                                .map(held -> new Lane(
                                        Optional.of(held),
                                        held.host(),
                                        methods,
                                        held.routes().stream()
                                                .filter(route -> methods.contains(route.method()))
                                                .toList())),
                        Stream.concat(openHosts(action).stream(), services)
                                .map(host -> new Lane(Optional.empty(), host, methods, List.of())))
                .toList();
    }

    private List<Credential> credentials(ActionContract action) {
        return Stream.<Credential>concat(
                        action.storedInputs().stream().flatMap(id -> policy.manifest().storedInput(id).stream()),
                        providers.stream().filter(each -> action.integrations().contains(each.id())))
                .toList();
    }

    /** No route limits a call to a host for which the Action declares no credential. */
    List<String> openHosts(ActionContract action) {
        return Differences.onlyIn(
                policy.manifest().allowedHosts(),
                credentials(action).stream().map(Credential::host).toList());
    }
}

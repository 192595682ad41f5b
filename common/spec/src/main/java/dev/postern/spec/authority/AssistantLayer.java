package dev.postern.spec.authority;

import static java.util.stream.Collectors.joining;

import dev.postern.spec.call.Header;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.manifest.Credential;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.GraphQlOperation;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.RequestTarget;
import dev.postern.spec.route.Route;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.route.ServiceOperation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What the reviewed Assistant declares: its hosts, and the routes of its Actions or of its credentials.
 *
 * @param declared the credentials of the Action, in their order
 * @param held the ids of the Stored Inputs that have a value
 */
record AssistantLayer(
        List<String> allowedHosts,
        List<Credential> declared,
        List<String> held,
        Optional<RouteTable> table,
        String action)
        implements Layer {
    private static final int MAX_NAMED = 12;

    @Override
    public Verdict judge(Verdict.Admitted call) {
        ProviderRequest request = call.request();
        if (!allowedHosts.contains(request.host()) && !(table.isPresent() && ServiceOperation.isHost(request.host()))) {
            return call.refuse("the host is not in allowed_hosts. " + allowed(allowedHosts));
        }
        List<Credential> credentials = declared.stream()
                .filter(each -> each.host().equals(request.host()))
                .toList();
        return takenSlot(request, credentials)
                .<Verdict>map(call::refuse)
                .or(() -> credentials.stream()
                        .flatMap(credential -> credential.storedInputs().stream())
                        .filter(id -> !held.contains(id))
                        .findFirst()
                        .map(id -> call.lacks("Stored Input " + id + " has no value")))
                .orElseGet(() -> route(call, credentials));
    }

    /** Headers and query parameters share one set of names, since some providers accept a credential in either. */
    private Optional<String> takenSlot(ProviderRequest request, List<Credential> credentials) {
        Map<String, Credential> owners = new HashMap<>();
        for (Credential credential : credentials) {
            if (credential.storedInputs().isEmpty() || held.contains(credential.key())) {
                StoredInput.Slot slot = credential.slot();
                Credential rival = owners.put(
                        slot.location() == StoredInput.Location.HEADER
                                ? slot.name().toLowerCase(Locale.ROOT)
                                : slot.name(),
                        credential);
                // A manifest is checked for this, but without knowing the host of an operator's own provider.
                if (rival != null && rival.slot().location() == slot.location()) {
                    return Optional.of(rival.title() + " and " + credential.title() + " claim one header");
                }
            }
        }
        return taken("header", request.headers().stream().map(Header::name).toList(), owners)
                .or(() -> taken("query parameter", request.queryNames(), owners));
    }

    private static Optional<String> taken(String kind, List<String> names, Map<String, Credential> owners) {
        for (int i = 0; i < names.size(); i++) {
            Credential owner = owners.get(names.get(i));
            if (owner != null) {
                return Optional.of(kind + " " + (i + 1) + " has the name that carries " + owner.title());
            }
        }
        return Optional.empty();
    }

    private Verdict route(Verdict.Admitted call, List<Credential> credentials) {
        Method method = call.request().method();
        RequestTarget target = new RequestTarget(call.request().target());
        StringJoiner reasons = new StringJoiner("; ")
                .setEmptyValue("the host is allowed and no credential is declared for it, so no route applies");
        String host = call.request().host();
        List<RouteTable.Match> own = table.map(routes ->
                        routes.matches(action, method, host, call.request().target()))
                .orElse(List.of());
        if (table.isPresent() && own.isEmpty()) {
            return call.refuse(
                    table.get().explainMiss(action, method, host, call.request().target()) + ". "
                            + allowed(table.get().of(action).stream()
                                    .map(ActionRoute::text)
                                    .toList()));
        }
        if (own.stream().anyMatch(match -> match.route().graphQl().isPresent())) {
            own = matchGraphQl(own, call.request());
            if (own.isEmpty()) {
                return call.refuse(
                        "a GraphQL call must be JSON with one query or one mutation of allowed fields, and have no query string. "
                                + allowed(table.orElseThrow().of(action).stream()
                                        .map(ActionRoute::text)
                                        .toList()));
            }
        }
        Effect effect =
                !own.isEmpty() && own.stream().allMatch(match -> match.route().reads())
                        ? Effect.READ_ONLY
                        : call.effect();
        Optional<String> tool =
                own.stream().flatMap(match -> match.route().tool().stream()).findFirst();
        if (tool.isPresent()) {
            McpMessage message = McpMessage.of(call.request());
            if (!message.isHandshake() && !message.calls(tool.get())) {
                return call.refuse(
                        "a call to this MCP server must be its handshake, or tools/call for the tool " + tool.get());
            }
            effect = message.isHandshake() ? Effect.READ_ONLY : effect;
        }
        own.stream()
                .findFirst()
                .ifPresent(match ->
                        reasons.add("admitted by route " + match.route().text()));
        for (Credential credential : credentials) {
            if (table.isPresent() && credential instanceof StoredInput) {
                continue;
            }
            Optional<Route> route = credential.routes().stream()
                    .filter(each -> each.matches(method, target))
                    .findFirst();
            if (route.isEmpty()) {
                return call.refuse(credential.title() + ": " + target.explainMiss(credential.routes(), method) + ". "
                        + allowed(credential.routes().stream().map(Route::text).toList()));
            }
            reasons.add(credential.title() + ": admitted by route " + method + " "
                    + route.get().path());
        }
        return new Verdict.Admitted(call.request(), effect, credentials, own, reasons.toString());
    }

    /** A mutation matches once for each of its root fields, which a rule can name as {@code path.mutation}. */
    private static List<RouteTable.Match> matchGraphQl(List<RouteTable.Match> byPath, ProviderRequest request) {
        Optional<GraphQlOperation> sent = request.target().contains("?")
                        || request.header("content-encoding").isPresent()
                ? Optional.empty()
                : GraphQlOperation.read(request.header("content-type").orElse(""), request.bodyBytes());
        List<RouteTable.Match> matches = new ArrayList<>();
        for (RouteTable.Match match : byPath) {
            if (match.route()
                    .graphQl()
                    .map(allowed -> sent.filter(allowed::covers).isPresent())
                    .orElse(true)) {
                List<String> fields = sent.map(GraphQlOperation::mutations).orElse(List.of());
                if (fields.isEmpty()) {
                    matches.add(match);
                }
                for (String field : fields) {
                    Map<String, String> parameters = new HashMap<>(match.parameters());
                    parameters.put("mutation", field);
                    matches.add(new RouteTable.Match(match.route(), parameters));
                }
            }
        }
        return matches;
    }

    /** What a caller may do instead. */
    static String allowed(List<String> choices) {
        int more = choices.size() - MAX_NAMED;
        return "Allowed: "
                + (choices.isEmpty()
                        ? "none"
                        : choices.stream().limit(MAX_NAMED).collect(joining(", ")))
                + (more > 0 ? ", and " + more + " more" : "");
    }
}

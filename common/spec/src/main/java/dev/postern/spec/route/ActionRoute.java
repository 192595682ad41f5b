package dev.postern.spec.route;

import static java.util.stream.Collectors.joining;

import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A route that {@code postern.toml} gives one Action.
 *
 * @param query selectors that the query must satisfy; with none, any query passes
 * @param graphQl what the body may do, if it is a GraphQL route
 * @param tool the one tool that the body may call, if it is a remote MCP server's route
 * @param markedRead whether a person has said that it only reads, whatever its method
 */
public record ActionRoute(
        Method method,
        String host,
        PathTemplate path,
        List<Route.Selector> query,
        Optional<GraphQlOperation> graphQl,
        Optional<String> tool,
        boolean markedRead) {
    private static final String ANY_PATH = "any-path";
    private static final Pattern GRAPHQL =
            Pattern.compile("QUERY +([^ ?]+)|MUTATION +([^ ?]+)((?: +[A-Za-z_]\\w*)++)", Pattern.CASE_INSENSITIVE);
    private static final Pattern TEXT = Pattern.compile("(\\S+) +(?:https://([^/]+))?(/[^?]*)(?:\\?(.+))?");
    private static final Pattern SELECTOR =
            Pattern.compile("(" + Grammar.UNRESERVED + "{1,64})=([A-Za-z0-9._~%|-]{1,256})");

    public ActionRoute {
        query = List.copyOf(query);
    }

    public ActionRoute(
            Method method,
            String host,
            PathTemplate path,
            List<Route.Selector> query,
            Optional<GraphQlOperation> graphQl) {
        this(method, host, path, query, graphQl, Optional.empty(), false);
    }

    /** Every path of a host, apart from those that spell a credential word. */
    public static List<ActionRoute> open(String host) {
        return Stream.of(Method.values())
                .flatMap(method -> Stream.of("/", "/{" + ANY_PATH + "+}", "/{" + ANY_PATH + "+}/")
                        .map(path ->
                                new ActionRoute(method, host, new PathTemplate(path), List.of(), Optional.empty())))
                .toList();
    }

    /**
     * Reads {@code GET /issues/{number}?state=open|all}, {@code QUERY /graphql} or {@code MUTATION /graphql addComment}. The path follows {@code https://HOST} unless there is only one of
     * {@code hosts}. Throws an {@link InvalidValueException} whose message follows the words "the route".
     */
    public static ActionRoute parse(String text, List<String> hosts) {
        Matcher graphQl = GRAPHQL.matcher(text.strip());
        if (graphQl.matches()) {
            ActionRoute post = parse("POST " + Objects.requireNonNullElse(graphQl.group(1), graphQl.group(2)), hosts);
            return new ActionRoute(
                    post.method,
                    post.host,
                    post.path,
                    post.query,
                    Optional.of(new GraphQlOperation(
                            graphQl.group(3) == null
                                    ? List.of()
                                    : List.of(graphQl.group(3).strip().split(" +")))));
        }
        Matcher route = TEXT.matcher(text.strip());
        if (!route.matches()
                || Method.named(route.group(1).toUpperCase(Locale.ROOT)).isEmpty()) {
            throw new InvalidValueException(
                    "must be a method and a path, like \"GET /repos/{owner}/{repo}/issues\", \"QUERY /graphql\" or \"MUTATION /graphql addComment\"");
        }
        String host = route.group(2) == null && hosts.size() == 1 ? hosts.get(0) : route.group(2);
        if (host == null || !hosts.contains(host)) {
            throw new InvalidValueException(
                    "must name one of the allowed hosts " + hosts + ", like \"GET https://HOST/path\"");
        }
        List<Route.Selector> query = new ArrayList<>();
        for (String piece :
                route.group(4) == null ? new String[0] : route.group(4).split("&", -1)) {
            Matcher selector = SELECTOR.matcher(piece);
            if (!selector.matches()) {
                throw new InvalidValueException("must have a query like ?state=open|all, or none");
            }
            query.add(new Route.Selector(
                    selector.group(1), List.of(selector.group(2).split("\\|", -1))));
        }
        return new ActionRoute(
                Method.valueOf(route.group(1).toUpperCase(Locale.ROOT)),
                host,
                new PathTemplate(route.group(3)),
                query,
                Optional.empty());
    }

    public boolean reads() {
        return markedRead || graphQl.map(GraphQlOperation::isQuery).orElse(method.isRead());
    }

    /** The method or, for GraphQL, the kind of operation. */
    public String verb() {
        return graphQl.map(own -> own.isQuery() ? "QUERY" : "MUTATION").orElse(method.name());
    }

    /** Whether its literal text marks it as one that may issue or reveal credentials. */
    public boolean isSensitive() {
        return Route.credentialWord(path.shape() + " "
                        + graphQl.map(GraphQlOperation::mutations).orElse(List.of()))
                .isPresent();
    }

    /** Whether this, under {@code pins}, matches every request that {@code narrow} does under its own. */
    public boolean covers(Pins pins, ActionRoute narrow, Pins narrowPins) {
        return method == narrow.method
                && host.equals(narrow.host)
                && tool.equals(narrow.tool)
                && (markedRead || !narrow.markedRead)
                && (!isOpen() || narrow.isOpen() || !narrow.isSensitive())
                && graphQl.isPresent() == narrow.graphQl.isPresent()
                && graphQl.map(own -> own.covers(narrow.graphQl.orElseThrow())).orElse(true)
                && path.covers(pins, narrow.path, narrowPins)
                && query.stream().allMatch(required -> narrow.query.stream().anyMatch(required::covers));
    }

    /** The path with its selectors. */
    public String target() {
        if (service().isPresent()) {
            return service().get().operation() + " of the Service "
                    + service().get().service();
        }
        return new Route(method, path.toString(), query).target()
                + graphQl.stream()
                        .flatMap(own -> own.mutations().stream())
                        .map(field -> " " + field)
                        .collect(joining())
                + tool.map(name -> ", calling only the tool " + name).orElse("")
                + (markedRead ? ", as a read" : "");
    }

    public String text() {
        return verb() + " " + target();
    }

    public Optional<ServiceOperation> service() {
        return ServiceOperation.of(host, path.toString());
    }

    public boolean isOpen() {
        return path.toString().startsWith("/{" + ANY_PATH + "+}");
    }

    public ActionRoute forTool(String name) {
        return new ActionRoute(method, host, path, query, graphQl, Optional.of(name), markedRead);
    }

    public ActionRoute asRead() {
        return new ActionRoute(method, host, path, query, graphQl, tool, true);
    }
}

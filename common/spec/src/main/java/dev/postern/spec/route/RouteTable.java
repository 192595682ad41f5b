package dev.postern.spec.route;

import dev.postern.spec.text.Percent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The routes of each Action. A parameter never stands in for a literal of another route in the table. */
public final class RouteTable {
    private static final int MAX_CACHED = 256;

    private final Map<RouteTable, List<ActionRoute>> removed = new WeakHashMap<>();
    private final Map<String, List<ActionRoute>> byAction;
    private final List<ActionRoute> all;
    private final Map<ActionRoute, List<ActionRoute>> rivals = new ConcurrentHashMap<>();

    /** {@code excluded} are routes of the same API that no Action has. */
    public RouteTable(Map<String, List<ActionRoute>> byAction, List<ActionRoute> excluded) {
        this.byAction = Map.copyOf(byAction);
        this.all = Stream.concat(byAction.values().stream().flatMap(List::stream), excluded.stream())
                .distinct()
                .toList();
    }

    public int size() {
        return all.size();
    }

    public List<ActionRoute> of(String action) {
        return byAction.getOrDefault(action, List.of());
    }

    /** The table in which one Action has the routes of all. */
    public RouteTable givenTo(String action) {
        return new RouteTable(
                Map.of(
                        action,
                        new TreeMap<>(byAction)
                                .values().stream()
                                        .flatMap(List::stream)
                                        .distinct()
                                        .toList()),
                all);
    }

    public Set<String> parameterNames() {
        return byAction.values().stream()
                .flatMap(List::stream)
                .flatMap(route -> route.path().names().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A route that admits a request, with the values of its parameters. */
    public record Match(ActionRoute route, Map<String, String> parameters) {}

    /** Every route of the Action that admits the request. */
    public List<Match> matches(String action, Method method, String host, String target) {
        RequestPath path = new RequestPath(target);
        return candidates(action, method, host, target, path)
                .filter(match -> rivalsOf(match.route()).stream()
                        .allMatch(rival -> rival.path().looseMatches(path).isEmpty()))
                .toList();
    }

    /** Why {@link #matches} found none. It never quotes the target. */
    public String explainMiss(String action, Method method, String host, String target) {
        RequestPath path = new RequestPath(target);
        return path.fault()
                .orElseGet(() ->
                        candidates(action, method, host, target, path).findAny().isPresent()
                                ? "a value in the path could be read as another route of this API"
                                : spellsCredentialWord(path)
                                                && of(action).stream().anyMatch(ActionRoute::isOpen)
                                        ? "the path spells a word such as token or secret"
                                        : "no route of this Action matches");
    }

    /** Whether the Action's route admits nothing that {@code before} did not admit for it. */
    public boolean isCovered(String action, ActionRoute route, Pins pins, RouteTable before, Pins pinsBefore) {
        // An equal route is quick to find, and nearly always settles it.
        return Stream.concat(before.of(action).stream().filter(route::equals), before.of(action).stream())
                .anyMatch(old -> old.covers(pinsBefore, route, pins)
                        && (old.equals(route)
                                        ? removedSince(before).stream().filter(gone -> isRival(gone, old))
                                        : before.rivalsOf(old).stream())
                                .filter(rival -> rival.path().mayOverlap(route.path()))
                                .allMatch(rival -> rivalsOf(route).stream()
                                        .anyMatch(kept -> kept.path()
                                                .shape()
                                                .equals(rival.path().shape()))));
    }

    /** A review asks this for each route, so the answer is kept for as long as the other table lives. */
    private synchronized List<ActionRoute> removedSince(RouteTable before) {
        return removed.computeIfAbsent(before, other -> {
            Set<ActionRoute> kept = Set.copyOf(all);
            return other.all.stream().filter(route -> !kept.contains(route)).toList();
        });
    }

    private Stream<Match> candidates(String action, Method method, String host, String target, RequestPath path) {
        return of(action).stream()
                .filter(route -> route.method() == method
                        && route.host().equals(host)
                        && !(route.isOpen() && spellsCredentialWord(path))
                        && (route.query().isEmpty()
                                || new RequestTarget(target)
                                        .queryFault(route.query())
                                        .isEmpty()))
                .flatMap(route -> route.path().match(path).map(values -> new Match(route, values)).stream());
    }

    private static boolean spellsCredentialWord(RequestPath path) {
        return Route.credentialWord(Percent.decode(Percent.decode(path.raw()))).isPresent();
    }

    private List<ActionRoute> rivalsOf(ActionRoute route) {
        if (rivals.size() > MAX_CACHED) {
            rivals.clear();
        }
        return rivals.computeIfAbsent(
                route, own -> all.stream().filter(other -> isRival(other, own)).toList());
    }

    private static boolean isRival(ActionRoute other, ActionRoute own) {
        return (other.method() == own.method()
                        || (other.method().isRead() && own.method().isRead()))
                && other.host().equals(own.host())
                && other.path().isRivalOf(own.path());
    }

    /** The ids of the Services whose operations the Actions call. */
    public List<String> services() {
        return all.stream()
                .flatMap(route -> route.service().stream())
                .map(ServiceOperation::service)
                .distinct()
                .sorted()
                .toList();
    }
}

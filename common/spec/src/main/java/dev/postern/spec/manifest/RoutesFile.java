package dev.postern.spec.manifest;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.route.ServiceOperation;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Spelling;
import dev.postern.spec.toml.TomlField;
import dev.postern.spec.toml.TomlFile;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a Python Assistant's {@code postern.toml}, which gives each Action its own routes. */
public final class RoutesFile {
    public static final String FILE = "postern.toml";

    private static final TomlFile TOML = new TomlFile(FILE, "postern");
    private static final int MAX_ROUTES = 64;
    private static final int MAX_SERVICES = 8;

    private RoutesFile() {}

    /** {@code actions} are those of the contract, if it is known. Throws a {@link RejectedException} with every mistake. */
    public static RouteTable parse(byte[] bytes, Manifest manifest, Optional<List<String>> actions) {
        List<Finding> findings = new ArrayList<>();
        TomlField root = TomlField.root(TOML, TOML.read(bytes), findings);
        root.requireTable(List.of("actions", "relay"));
        root.get("relay").optionalFlag();
        TomlField declared = root.get("actions");
        declared.requireTable();
        Map<String, List<ActionRoute>> routes = new HashMap<>();
        for (String id : declared.keys()) {
            TomlField action = declared.get(id);
            actions.filter(known -> !known.contains(id))
                    .ifPresent(known -> action.report("is not an Action of this project"
                            + Spelling.closest(id, known)
                                    .map(meant -> "; did you mean " + meant + "?")
                                    .orElse("")));
            if (action.requireTable(List.of("routes", "sensitive", "services"))) {
                List<ActionRoute> own = operationsOf(action.get("services"), manifest);
                if (own.isEmpty() || action.get("routes").isPresent()) {
                    own.addAll(0, routesOf(action, manifest.allowedHosts()));
                }
                routes.put(id, own);
            }
        }
        actions.orElse(List.of()).stream()
                .filter(id -> !declared.get(id).isPresent())
                .forEach(id -> declared.get(id)
                        .report("is missing; give every Action its routes, or routes = [] if it makes no call"));
        if (!findings.isEmpty()) {
            throw new RejectedException(findings);
        }
        return new RouteTable(routes, List.of());
    }

    private static List<ActionRoute> operationsOf(TomlField services, Manifest manifest) {
        List<ActionRoute> routes = new ArrayList<>();
        if (services.isPresent() && services.requireTable() && services.keys().size() > MAX_SERVICES) {
            services.report("may name " + MAX_SERVICES + " Services at most");
        }
        for (String id : services.keys()) {
            TomlField service = services.get(id);
            if (!Grammar.isId(id) || manifest.storedInput(id).isPresent()) {
                service.report("must be a Service's id, such as postern-credential, that no Stored Input has too");
            } else if (service.requireTable(List.of("reads", "writes"))) {
                for (Method method : List.of(Method.GET, Method.POST)) {
                    TomlField names = service.get(method.isRead() ? "reads" : "writes");
                    if (names.isPresent()) {
                        names.requireTexts(0, MAX_ROUTES, ServiceOperation.GRANTABLE)
                                .forEach(name -> routes.add(new ServiceOperation(id, name).route(method)));
                    }
                }
            }
        }
        return routes;
    }

    private static List<ActionRoute> routesOf(TomlField action, List<String> hosts) {
        boolean sensitive = action.get("sensitive").optionalFlag();
        List<ActionRoute> routes = new ArrayList<>();
        for (TomlField entry :
                action.get("routes").requireList(0, MAX_ROUTES, "routes like \"GET /repos/{owner}/{repo}\"")) {
            try {
                entry.requireText(Grammar.length(1_024))
                        .map(text -> ActionRoute.parse(text, hosts))
                        .ifPresent(route -> {
                            if (route.isSensitive() && !sensitive) {
                                entry.report(
                                        "spells a word such as token or secret, so it may issue or reveal credentials; remove it, or add sensitive = true to the Action");
                            }
                            routes.add(route);
                        });
            } catch (InvalidValueException e) {
                entry.report(String.valueOf(e.getMessage()));
            }
        }
        return routes;
    }

    /** Whether the Actions may use ordinary HTTP clients, through the relay. The file must have been parsed. */
    public static boolean usesRelay(byte[] bytes) {
        return Boolean.TRUE.equals(TOML.read(bytes).get("relay"));
    }
}

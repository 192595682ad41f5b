package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Method;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Actions that a document gives under a person's settings, and the operations that it does not. */
final class Import {
    private static final int MAX_OPERATIONS = 20_000;

    record Skipped(String operation, String reason) {}

    private final ApiDocument document;
    private final ApiSettings settings;
    private final DocumentDefaults defaults;
    private final Map<String, JsonNode> actions = new TreeMap<>();
    private final List<Skipped> skipped = new ArrayList<>();
    private final Set<String> excluded = new TreeSet<>();

    Import(ApiDocument document, ApiSettings settings) {
        this.document = document;
        this.settings = settings;
        this.defaults = new DocumentDefaults(document);
        List<DescribedOperation> operations = operations();
        if (operations.size() > MAX_OPERATIONS || (operations.isEmpty() && skipped.isEmpty())) {
            throw new UnusableException("it describes " + operations.size()
                    + " operations, and a document may have 1 to " + MAX_OPERATIONS);
        }
        Map<String, Long> uses =
                operations.stream().collect(Collectors.groupingBy(Import::idOf, Collectors.counting()));
        int share = ApiProject.MAX_DETAILS / Math.max(1, Math.min(operations.size(), ApiProject.MAX_ACTIONS));
        boolean ownBase = settings.baseUrl().equals(defaults.baseUrl());
        for (DescribedOperation operation : operations) {
            // Each of several operations with one name is marked, so that a rule for one never comes to mean another.
            String id = uses.getOrDefault(idOf(operation), 0L) == 1
                    ? idOf(operation)
                    : Words.marked(idOf(operation), operation.method() + " " + operation.path());
            try {
                add(id, operation, Math.min(share, 48 << 10), ownBase);
            } catch (UnusableException | MalformedJsonException e) {
                skip(operation, String.valueOf(e.getMessage()));
            } catch (InvalidValueException e) {
                skip(operation, "its route " + e.getMessage());
            }
        }
    }

    Map<String, JsonNode> actions() {
        return actions;
    }

    List<Skipped> skipped() {
        return skipped;
    }

    /** What {@link ApiProject#DOCUMENT} holds. */
    JsonNode about() {
        JsonNode info = document.root().path("info");
        ObjectNode about = StrictJson.object();
        Optional.of(Words.line(info.path("version"), 40))
                .filter(text -> !text.isEmpty())
                .ifPresent(text -> about.put("version", text));
        Stream.of("summary", "description", "title")
                .map(member -> Words.line(info.path(member), 160))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .ifPresent(text -> about.put("summary", text));
        return about.set("excluded", StrictJson.strings(excluded));
    }

    private static String idOf(DescribedOperation operation) {
        return Words.id(operation.name(), Words.id(operation.method() + " " + operation.path(), "call"));
    }

    private List<DescribedOperation> operations() {
        List<DescribedOperation> operations = new ArrayList<>();
        document.root().path("paths").forEachEntry((path, given) -> {
            try {
                JsonNode item = path.startsWith("x-") ? MissingNode.getInstance() : document.resolve(given);
                item.propertyStream()
                        .filter(member -> member.getKey().matches("(?i)get|head|post|put|patch|delete|options|trace"))
                        .forEach(member -> operations.add(new DescribedOperation(
                                document,
                                member.getKey().toUpperCase(Locale.ROOT),
                                path,
                                item,
                                document.resolve(member.getValue()))));
            } catch (UnusableException e) {
                skipped.add(new Skipped(Unicode.excerpt(path, 200), e.reason()));
            }
        });
        return operations;
    }

    private void add(String id, DescribedOperation operation, int maxBytes, boolean ownBase) {
        if (Method.named(operation.method()).isEmpty()) {
            throw new UnusableException("Postern does not send " + operation.method());
        }
        String server = operation.server().isObject() ? defaults.url(operation.server()) : settings.baseUrl();
        if (ownBase && !(server + "/").startsWith(settings.baseUrl() + "/")) {
            throw new UnusableException(
                    "it is served by " + server + "; import it as another Assistant, with that --base-url");
        }
        String route = operation.route(operation.parameters());
        if (ownBase) {
            route = route.replaceFirst(
                    " ",
                    Matcher.quoteReplacement(
                            " " + server.substring(settings.baseUrl().length())));
        }
        ActionRoute parsed = settings.route(route);
        settings.exclusion(id, operation.group(), route).ifPresent(reason -> {
            throw new UnusableException(reason);
        });
        ObjectNode file = new ActionFile(operation, settings.auth()).toJson(route, maxBytes);
        ApiProject.check(new ApiOperation(
                operation.group(),
                Optional.of(parsed),
                StrictJson.object()
                        .<ObjectNode>setAll(file)
                        .without(List.of("route", "group", "summary"))
                        .toString()));
        if (actions.putIfAbsent(id, file) != null) {
            throw new UnusableException("another operation has the id " + id);
        }
    }

    /** Its route is kept, so that no parameter of another Action can stand in for it. */
    private void skip(DescribedOperation operation, String reason) {
        skipped.add(new Skipped(Unicode.excerpt(operation.name(), 200), reason));
        try {
            String route = operation.route(List.of());
            settings.route(route);
            excluded.add(route);
        } catch (InvalidValueException e) {
            // No request can have this route.
        }
    }
}

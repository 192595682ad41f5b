package dev.postern.spec.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.Findings;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.schema.Schema;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An Assistant that is imported from an API's document, or wraps an MCP server. Each Action is a file that describes one request or one tool. */
public final class ApiProject {
    public static final int MAX_ACTIONS = 5_000;
    public static final int MAX_DETAILS = 16 << 20;

    /** The document's {@code version} and {@code summary}, and its routes that are no Action, as {@code excluded}. */
    public static final String DOCUMENT = "actions/_document.json";

    /** A local server's packages, each with its hash. */
    public static final String LOCK = "actions/_lock.json";

    private static final int MAX_EXCLUDED = 20_000;
    private static final int MAX_FINDINGS = 20;

    private ApiProject() {}

    /** The settings of a server that must be installed, and run in the sandbox. */
    public static Optional<ServerSettings> localServer(SourcePackage source) {
        return Optional.of(source)
                .filter(SourcePackage::isImported)
                .map(own -> own.file(SourcePackage.ROUTES))
                .filter(ServerSettings::isIn)
                .map(ServerSettings::parse)
                .filter(settings -> settings.origin().isPresent());
    }

    /** The artifact of an Assistant that runs no code. */
    public static Artifact build(SourcePackage source) {
        admit(source);
        return Artifact.of(Map.of(
                Layout.SOURCE_PACKAGE,
                source.bytes(),
                Layout.BUILD_INFO,
                new BuildInfo("", "any", source.digest(), List.of()).toBytes()));
    }

    /** Checks every file, and throws a {@link RejectedException} with the mistakes. */
    public static Policy admit(SourcePackage source) {
        Policy policy = policy(declarations(source));
        Findings findings = new Findings();
        for (ActionContract action : policy.contract().actions()) {
            findings.attempt(() ->
                    inFile(fileOf(action.id()), () -> check(action.operation().orElseThrow())));
        }
        if (!findings.toList().isEmpty()) {
            throw new RejectedException(
                    findings.toList().stream().limit(MAX_FINDINGS).toList());
        }
        return policy;
    }

    public static String fileOf(String action) {
        return "actions/" + action + ".json";
    }

    /** The members {@code api}, which is all that a verdict needs, and {@code details}. */
    static ObjectNode declarations(SourcePackage source) {
        byte[] settings = source.file(SourcePackage.ROUTES);
        // Text that is not UTF-8 is refused here, before it is decoded.
        ApiSettings.FILE.read(settings);
        ObjectNode declarations = StrictJson.object();
        ObjectNode api = declarations.putObject("api").put("settings", new String(settings, UTF_8));
        ObjectNode details = declarations.putObject("details");
        ArrayNode actions = api.putArray("actions");
        for (String path : source.paths().stream()
                .filter(each -> each.startsWith("actions/") && !each.equals(LOCK))
                .toList()) {
            ObjectNode file = inFile(path, () -> read(source.file(path)));
            if (path.equals(DOCUMENT)) {
                api.set("document", file);
            } else {
                String id = path.replaceAll("^actions/|\\.json$", "");
                actions.add(file.deepCopy()
                        .retain("route", "group", "summary", "tool")
                        .put("id", id));
                details.put(
                        id, file.without(List.of("route", "group", "summary")).toString());
            }
        }
        if (actions.size() > MAX_ACTIONS
                || details.valueStream()
                                .mapToLong(text -> text.asText().length())
                                .sum()
                        > MAX_DETAILS) {
            throw new RejectedException(new Finding(
                    "api_too_large",
                    "actions",
                    "an Assistant may have " + MAX_ACTIONS + " Actions, in 16 MiB of JSON; import fewer with --only"));
        }
        return declarations;
    }

    /** Without {@code details}, the policy can judge calls but not make them. */
    static Policy policy(JsonNode declarations) {
        JsonNode api = declarations.required("api");
        byte[] toml = api.required("settings").asText().getBytes(UTF_8);
        if (ServerSettings.isIn(toml)) {
            return ServerPolicy.of(ServerSettings.parse(toml), declarations);
        }
        ApiSettings settings = ApiSettings.parse(toml);
        JsonNode document = api.path("document");
        List<ActionRoute> excluded = new ArrayList<>(inFile(
                DOCUMENT,
                () -> document.path("excluded")
                        .valueStream()
                        .limit(MAX_EXCLUDED)
                        .map(route -> settings.route(route.asText()))
                        .toList()));
        List<String> otherHosts = settings.redirectHosts().stream()
                .filter(host -> !host.equals(settings.host()))
                .toList();
        List<ActionRoute> redirects = otherHosts.stream()
                .map(host -> ActionRoute.parse("GET /{location+}", List.of(host)))
                .toList();
        List<StoredInput> credential = settings.credential().stream().toList();
        List<ActionContract> actions = new ArrayList<>();
        Map<String, List<ActionRoute>> routes = new HashMap<>();
        for (JsonNode entry : api.required("actions")) {
            String id = entry.required("id").asText();
            Map<String, String> override = settings.overrides().getOrDefault(id, Map.of());
            Members head = Members.of(entry, "id", "route", "group", "summary");
            String text = inFile(fileOf(id), () -> override.getOrDefault("route", head.text("route")));
            ActionRoute route = inFile(
                    override.containsKey("route") ? SourcePackage.ROUTES : fileOf(id), () -> settings.route(text));
            String group = inFile(
                    fileOf(id),
                    () -> checked("group", head.optionalText("group").orElse("other"), Grammar.ID));
            if (settings.exclusion(id, group, text).isPresent()) {
                excluded.add(route);
                continue;
            }
            actions.add(inFile(
                    fileOf(id),
                    () -> ActionContract.of(
                            checked("file's name", id, Grammar.ID),
                            checked(
                                    "summary",
                                    override.getOrDefault("summary", head.text("summary")),
                                    Grammar.line(200)),
                            credential.stream().map(StoredInput::id).toList(),
                            new ApiOperation(
                                    group,
                                    Optional.of(route),
                                    declarations.path("details").path(id).asText()))));
            routes.put(
                    id,
                    Stream.concat(Stream.of(route), route.method() == Method.GET ? redirects.stream() : Stream.empty())
                            .toList());
        }
        if (actions.isEmpty()) {
            throw new RejectedException(new Finding(
                    "missing_action",
                    SourcePackage.ROUTES,
                    "only and include_sensitive leave no Action; widen them, and import again"));
        }
        String summary = inFile(
                DOCUMENT,
                () -> checked("summary", document.path("summary").asText("An imported API."), Grammar.line(200)));
        Manifest manifest = new Manifest(
                settings.id(),
                inFile(
                        DOCUMENT,
                        () -> checked("version", document.path("version").asText("1"), Grammar.line(40))),
                settings.name(),
                summary,
                summary,
                List.of(),
                "",
                settings.guidance(),
                Map.of(),
                Stream.concat(Stream.of(settings.host()), otherHosts.stream()).toList(),
                List.of(),
                credential);
        return new Policy(
                manifest,
                Contract.ofImported(actions, Digest.of(StrictJson.write(api))),
                Optional.of(new RouteTable(routes, excluded)));
    }

    /** Returns the operation if it can be made into a request, and otherwise throws an {@link InvalidValueException} about its route or a {@link MalformedJsonException}. */
    public static ApiOperation check(ApiOperation operation) {
        ApiOperation.Details details = operation.details();
        Schema.faultsOfOpen(details.input()).stream().findFirst().ifPresent(fault -> {
            throw new MalformedJsonException("the input schema has a fault at " + fault);
        });
        List<String> inPath = details.arguments().stream()
                .filter(argument -> argument.place().equals("path"))
                .map(ApiOperation.Argument::sentAs)
                .sorted()
                .toList();
        if (operation.kind() == ApiOperation.Kind.API
                && (operation.route().graphQl().isPresent()
                        || !inPath.equals(operation.route().path().names().stream()
                                .sorted()
                                .toList()))) {
            throw new InvalidValueException("must be an HTTP method and a path with exactly the parameters " + inPath);
        }
        return operation;
    }

    public static ObjectNode read(byte[] file) {
        if (!(StrictJson.parse(
                        file.length > 3 && file[0] == (byte) 0xEF ? Arrays.copyOfRange(file, 3, file.length) : file)
                instanceof ObjectNode json)) {
            throw new MalformedJsonException("expected a JSON object");
        }
        if (hasHiddenText(json)) {
            throw new MalformedJsonException("it holds a character that a person would not see");
        }
        return json;
    }

    private static boolean hasHiddenText(JsonNode json) {
        return json.isTextual()
                ? isHidden(json.asText())
                : json.propertyStream().anyMatch(member -> isHidden(member.getKey()))
                        || json.valueStream().anyMatch(ApiProject::hasHiddenText);
    }

    private static boolean isHidden(String text) {
        return text.codePoints().anyMatch(c -> c != '\n' && (c < ' ' || c > '~') && !Unicode.isVisible(c));
    }

    static String checked(String what, String value, Rule rule) {
        rule.fault(value).ifPresent(fault -> {
            throw new MalformedJsonException("the " + what + " " + fault);
        });
        return value;
    }

    public static <T> T inFile(String file, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InvalidValueException e) {
            throw new RejectedException(new Finding("action_invalid", file, "the route " + e.getMessage()));
        } catch (MalformedJsonException e) {
            throw new RejectedException(new Finding("action_invalid", file, String.valueOf(e.getMessage())));
        }
    }
}

package dev.postern.spec.admission;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.Pins;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.Digest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The policy of a wrapped MCP server. Its tools are those in its files, whatever the server says later. */
final class ServerPolicy {
    private static final int MAX_ROUTES = 5_000;
    /** A review compares each Action's routes with those of the installed version. */
    private static final int MAX_PAIRS = 200_000;

    private ServerPolicy() {}

    static Policy of(ServerSettings settings, JsonNode declarations) {
        JsonNode api = declarations.required("api");
        JsonNode document = api.path("document");
        List<ActionRoute> shared = settings.origin().isPresent() ? shared(settings, document) : List.of();
        List<StoredInput> credential = settings.credential().stream().toList();
        List<ActionContract> actions = new ArrayList<>();
        Map<String, List<ActionRoute>> routes = new HashMap<>();
        for (JsonNode entry : api.required("actions")) {
            String id = entry.required("id").asText();
            actions.add(ApiProject.inFile(ApiProject.fileOf(id), () -> {
                Members head = Members.of(entry, "id", "tool", "summary");
                String tool = ApiProject.checked("tool", head.text("tool"), Grammar.line(128));
                Optional<ActionRoute> remote = Optional.of(settings)
                        .filter(own -> own.origin().isEmpty())
                        .map(own -> ActionRoute.parse(
                                        "POST " + own.source().replaceFirst("^https://[^/]+$", "$0/"),
                                        own.allowedHosts())
                                .forTool(tool))
                        .map(route -> settings.reads().contains(id) ? route.asRead() : route);
                routes.put(id, remote.map(List::of).orElse(shared));
                return ActionContract.of(
                        ApiProject.checked("file's name", id, Grammar.ID),
                        ApiProject.checked("summary", head.text("summary"), Grammar.line(200)),
                        credential.stream().map(StoredInput::id).toList(),
                        new ApiOperation(
                                "tools",
                                remote,
                                declarations.path("details").path(id).asText()));
            }));
        }
        require(!actions.isEmpty(), "the server has no tool; wrap it again");
        require(
                settings.origin().isPresent() || routes.keySet().containsAll(settings.reads()),
                "server.reads names an Action that the server does not have");
        require(
                shared.size() <= MAX_ROUTES && (long) shared.size() * actions.size() <= MAX_PAIRS,
                "a server may have " + MAX_ROUTES + " routes, and its routes times its tools may come to " + MAX_PAIRS
                        + "; remove some from " + ApiProject.DOCUMENT);
        String summary = "The tools of the MCP server " + settings.source() + ".";
        Manifest manifest = new Manifest(
                settings.id(),
                settings.origin().map(ServerSettings.Origin::version).orElse("remote"),
                settings.id(),
                summary,
                summary,
                List.of(),
                "",
                settings.guidance(),
                Map.of(),
                settings.allowedHosts(),
                List.of(),
                credential);
        return new Policy(
                manifest,
                Contract.ofImported(actions, Digest.of(StrictJson.write(api))),
                Optional.of(new RouteTable(routes, listed(settings, document, "excluded"))));
    }

    /** A route that is marked as a read takes the place of the same one from a document. */
    private static List<ActionRoute> shared(ServerSettings settings, JsonNode document) {
        List<ActionRoute> reads = ApiProject.inFile(
                SourcePackage.ROUTES,
                () -> settings.reads().stream()
                        .map(text -> ActionRoute.parse(text, settings.hosts()).asRead())
                        .toList());
        List<ActionRoute> granted = document.has("routes")
                ? listed(settings, document, "routes")
                : settings.hosts().stream()
                        .flatMap(host -> ActionRoute.open(host).stream())
                        .toList();
        return Stream.concat(
                        reads.stream(),
                        granted.stream()
                                .filter(route ->
                                        reads.stream().noneMatch(read -> read.covers(Pins.NONE, route, Pins.NONE))))
                .toList();
    }

    private static List<ActionRoute> listed(ServerSettings settings, JsonNode document, String member) {
        return ApiProject.inFile(
                ApiProject.DOCUMENT,
                () -> document.path(member)
                        .valueStream()
                        .limit(MAX_ROUTES + 1)
                        .map(route -> ActionRoute.parse(route.asText(), settings.hosts()))
                        .toList());
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new RejectedException(new Finding("server_invalid", SourcePackage.ROUTES, fault));
        }
    }
}

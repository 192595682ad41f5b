package dev.postern.controller.mcp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.postern.controller.file.Files;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.controller.operation.Invoker;
import dev.postern.controller.operation.OperationReader;
import dev.postern.controller.rule.Rules;
import dev.postern.controller.team.Requester;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.Audit;
import dev.postern.service.audit.AuditEvent.Result;
import dev.postern.service.problem.ProblemException;
import dev.postern.service.problem.ProblemMapper;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.RuleSet;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A Team's tools. They are worked out from its installs for each request, so no Team's version reaches another. */
@Singleton
final class Tools {
    private static final int CACHED_CHARACTERS = 64 << 20;

    private record Version(Digest artifact, Narrowing narrowing) {}

    /** Each install's entries in {@code tools/list} as JSON text by Action, since making schemas portable takes long. */
    private final Cache<Version, Map<String, String>> listed = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<Version, Map<String, String>>weigher((version, entries) ->
                    entries.values().stream().mapToInt(String::length).sum())
            .build();

    private final Installs installs;
    private final Invoker invoker;
    private final OperationReader operations;
    private final Files files;
    private final TeamLimits limits;
    private final Exchange exchange;
    private final Audit audit;
    private final Rules rules;
    private final ActionSearch search;

    Tools(
            Installs installs,
            Invoker invoker,
            OperationReader operations,
            Files files,
            TeamLimits limits,
            Exchange exchange,
            Audit audit,
            Rules rules,
            ActionSearch search) {
        this.search = search;
        this.rules = rules;
        this.installs = installs;
        this.invoker = invoker;
        this.operations = operations;
        this.files = files;
        this.limits = limits;
        this.exchange = exchange;
        this.audit = audit;
    }

    ArrayNode definitions(TeamId team) {
        ArrayNode definitions = StrictJson.array();
        List<Install> installed = installs.all(team);
        RuleSet binding = rules.binding(team, exchange.caller());
        for (Install install : installed) {
            Version version = new Version(install.digest(), install.narrowing());
            // Not computed within the cache, which would hold up whoever wants a neighbouring key.
            Map<String, String> entries = listed.getIfPresent(version);
            if (entries == null) {
                entries = actionsOf(install)
                        .collect(toMap(
                                tool -> tool.action().id(),
                                tool -> new String(StrictJson.write(entry(tool)), US_ASCII)));
                listed.put(version, entries);
            }
            for (ActionContract action : Rules.usable(binding, exchange.caller().name(), install, install.listed())) {
                definitions.addRawValue(new RawValue(Objects.requireNonNull(entries.get(action.id()))));
            }
        }
        builtIn(team, installed).forEach(tool -> definitions.add(entry(tool)));
        return definitions;
    }

    /** It differs whenever this caller's list might. */
    Object version(TeamId team, Caller caller) {
        return List.of(
                installs.all(team).stream()
                        .map(install -> new Version(install.digest(), install.narrowing()))
                        .toList(),
                rules.binding(team, caller).rules().stream()
                        .map(AccessRule::sentence)
                        .toList());
    }

    private static ObjectNode entry(Tool tool) {
        return StrictJson.object().put("name", tool.name()).setAll(tool.definition());
    }

    ObjectNode call(TeamId team, String name, ObjectNode arguments, JsonNode meta) {
        List<Install> installed = installs.all(team);
        Tool tool = Stream.concat(installed.stream().flatMap(this::actionsOf), builtIn(team, installed))
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> RpcException.invalidParams("Unknown tool; tools/list has the Team's current ones."));
        exchange.about(team + "/" + tool.name());
        try {
            if (!(tool instanceof ActionTool)) {
                // Some models fill every optional argument, with null or an empty string if they have nothing to say.
                arguments.removeIf(value -> value.isNull() || "".equals(value.textValue()));
            }
            return tool.call(arguments, meta);
        } catch (RuntimeException failure) {
            ProblemException problem = ProblemMapper.problemOf(failure);
            // The HTTP status is 200, so the route's own record does not show the refusal.
            audit.recordOutcome(
                    exchange.event("mcp.call", problem.status() < 500 ? Result.DENIED : Result.ERROR, problem.code()));
            return Results.ofProblem(problem);
        }
    }

    private Stream<ActionTool> actionsOf(Install install) {
        return install.listed().stream()
                .map(action -> new ActionTool(install, action, requester(), invoker, operations));
    }

    private Stream<Tool> builtIn(TeamId team, List<Install> installed) {
        Tool result = new ResultTool(team, requester(), operations);
        List<Tool> tools = new ArrayList<>(List.of(result));
        boolean imported = installed.stream()
                .anyMatch(
                        install -> install.policy().contract().actions().get(0).is(ApiOperation.Kind.API));
        if (imported
                || installed.stream()
                        .flatMap(install -> install.actions().stream())
                        .anyMatch(action -> !action.inputFiles().isEmpty())) {
            tools.add(new UploadTool(team, files, limits));
        }
        if (imported) {
            tools.add(new ReadFileTool(team, exchange.caller(), files));
        }
        Optional.of(new GuidanceTool(installed))
                .filter(tool -> !Instructions.hasRoomFor(installed))
                .ifPresent(tools::add);
        List<Install> searched = installed.stream().filter(Install::isSearched).toList();
        if (!searched.isEmpty()) {
            SearchedActions actions = new SearchedActions(
                    searched, exchange.caller().name(), () -> rules.binding(team, exchange.caller()));
            tools.addAll(List.of(
                    new SearchTool(actions, search),
                    new DescribeTool(actions),
                    new CallTool(actions, Effect.READ_ONLY, requester(), invoker, operations),
                    new CallTool(actions, Effect.MUTATING, requester(), invoker, operations)));
        }
        return tools.stream();
    }

    private Requester requester() {
        return Requester.of(exchange);
    }
}

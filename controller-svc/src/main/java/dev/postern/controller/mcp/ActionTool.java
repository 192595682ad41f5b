package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.operation.Invoker;
import dev.postern.controller.operation.OperationReader;
import dev.postern.controller.team.Requester;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import java.util.Optional;

/** An installed Action as a tool. */
record ActionTool(
        Install install, ActionContract action, Requester requester, Invoker invoker, OperationReader operations)
        implements Tool {
    @Override
    public String name() {
        return ToolNames.of(install.assistant(), action.id());
    }

    @Override
    public ObjectNode definition() {
        Manifest manifest = install.policy().manifest();
        // The hint is what Postern enforces, which it no longer does for an Action that was allowed to POST.
        boolean readOnly = action.effect() == Effect.READ_ONLY
                && !install.narrowing().allowPost().contains(action.id());
        ObjectNode input = PortableSchema.ofInput(install.inputSchema(action));
        for (String property : action.inputFiles()) {
            input.withObjectProperty("properties")
                    .withObjectProperty(property)
                    .put("description", "A file's id, from " + UploadTool.NAME + ".");
        }
        if (!readOnly) {
            KeyArgument.beside(action.inputSchema()).addTo(input);
        }
        ObjectNode tool = StrictJson.object()
                .put("title", manifest.name() + ": " + action.id())
                .put(
                        "description",
                        action.operation()
                                .map(own -> own.details().description())
                                .filter(text -> !text.isEmpty())
                                .map(text ->
                                        action.is(ApiOperation.Kind.API) ? action.description() + "\n\n" + text : text)
                                .orElse(action.description()));
        tool.set("inputSchema", input);
        tool.set("outputSchema", Results.allowingWarning(PortableSchema.ofOutput(action.outputSchema())));
        return tool.set(
                "annotations",
                Tool.annotations(readOnly, !readOnly, !manifest.allowedHosts().isEmpty()));
    }

    @Override
    public ObjectNode call(ObjectNode arguments, JsonNode meta) {
        Optional<String> key = KeyArgument.beside(action.inputSchema()).take(arguments, meta);
        Operation operation = invoker.invoke(
                requester,
                new Invoker.Call(install.team(), install.assistant(), action.id(), arguments, key, true),
                () -> install);
        return Results.ofOperation(install.team(), operations.describe(operation), operation.result());
    }
}

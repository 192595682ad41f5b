package dev.postern.controller.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.install.Install;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.rule.RuleSet;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The Actions that one agent reaches by searching. */
record SearchedActions(List<Install> installs, String agent, Supplier<RuleSet> rules) {
    record Found(Install install, ActionContract action) {
        ObjectNode summary() {
            return StrictJson.object()
                    .put("assistant", install.assistant())
                    .put("action", action.id())
                    .put("summary", action.description())
                    .put(
                            "route",
                            action.operation()
                                    .orElseThrow()
                                    .request()
                                    .map(ActionRoute::text)
                                    .orElse(null))
                    .put("call_with", CallTool.nameFor(action.effect()));
        }
    }

    /** Those of one Assistant, or all. */
    List<Install> named(Optional<String> assistant) {
        List<Install> named = installs.stream()
                .filter(install -> assistant
                        .filter(id -> !id.isEmpty())
                        .map(install.assistant()::equals)
                        .orElse(true))
                .toList();
        if (named.isEmpty()) {
            throw new ProblemException(404, "assistant-not-found", "\"assistant\" must be one of " + ids() + ".");
        }
        return named;
    }

    List<String> ids() {
        return installs.stream().map(Install::assistant).toList();
    }

    /** The Action that the arguments name. The Assistant may be left out if only one has it. */
    Found find(Members arguments) {
        List<Found> found = named(arguments.optionalText("assistant")).stream()
                .flatMap(install ->
                        install.action(arguments.text("action")).map(action -> new Found(install, action)).stream())
                .toList();
        if (found.size() != 1) {
            throw found.isEmpty()
                    ? notFound()
                    : ProblemException.badRequest("Several Assistants have this Action, so give \"assistant\".");
        }
        return found.get(0);
    }

    /** Whether the agent's rules leave an Action any use. */
    Predicate<Found> usable() {
        RuleSet binding = rules.get();
        return found -> binding.forbidding(agent, found.install().policy(), found.action(), Instant.now())
                .isEmpty();
    }

    static ProblemException notFound() {
        return new ProblemException(
                404,
                "action-not-found",
                "There is no such Action for you. " + SearchTool.NAME + " finds those that you may use.");
    }
}

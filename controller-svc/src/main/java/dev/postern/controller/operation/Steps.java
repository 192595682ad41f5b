package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.attempt.Attempts;
import dev.postern.controller.file.Files;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.secret.StoredInputs;
import dev.postern.executor.Invocation;
import dev.postern.service.access.Caller;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.ApiOperation;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gathers and checks what an attempt needs. It changes nothing, so a problem here has started nothing. */
@Singleton
final class Steps {
    private final Installs installs;
    private final StoredInputs storedInputs;
    private final Files files;
    private final Journal journal;

    Steps(Installs installs, StoredInputs storedInputs, Files files, Journal journal) {
        this.installs = installs;
        this.storedInputs = storedInputs;
        this.files = files;
        this.journal = journal;
    }

    Step first(Install install, ActionContract action, ObjectNode given, Caller caller, boolean keepInput) {
        ObjectNode input = Attempts.withProblems(() -> Invocation.admit(
                given, install.policy().contract(), action, install.narrowing().pins()));
        OperationState state = OperationState.first(
                input,
                action.inputFiles().stream()
                        .findFirst()
                        .map(name -> files.forSandbox(
                                install.team(), input.path(name).asText())),
                presumed(install, action));
        Operation draft = journal.draft(
                install.team(),
                install.assistant(),
                install.digest(),
                action.id(),
                caller,
                keepInput ? Optional.of(input) : Optional.empty());
        Step step = new Step(draft, install, action, state);
        // Made here only for its bound, so that nobody is asked to approve what could never run.
        step.invocation(Optional.empty());
        return step;
    }

    /**
     * An imported API is never told which values are held, and egress-svc refuses its call if one is missing. So their
     * generations are read only when the operation must wait: see {@link #toWait}.
     */
    private Map<String, Long> presumed(Install install, ActionContract action) {
        return action.is(ApiOperation.Kind.API)
                ? action.storedInputs().stream().collect(Collectors.toMap(id -> id, id -> 0L))
                : held(install, action);
    }

    /** The state in which a step waits. Its request goes stale if one of these generations changes. */
    OperationState toWait(Step step) {
        return step.action().is(ApiOperation.Kind.API)
                ? step.state().withGenerations(held(step.install(), step.action()))
                : step.state();
    }

    /** Where a suspended operation stands, or empty if its version is no longer the installed one. */
    Optional<Step> stored(Operation operation) {
        return installs.find(operation.team(), operation.assistant())
                .filter(install -> install.digest().equals(operation.digest()))
                .map(install -> new Step(
                        operation,
                        install,
                        install.policy().contract().action(operation.action()).orElseThrow(),
                        OperationState.fromJson(journal.state(operation).orElseThrow())));
    }

    /** Why a waiting operation can no longer run, if it cannot. */
    Optional<String> staleness(Operation waiting) {
        return stored(waiting)
                .map(step -> staleness(step, held(step.install(), step.action())))
                .orElse(Optional.of("The Assistant was replaced or uninstalled"));
    }

    static Optional<String> staleness(Step step, Map<String, Long> held) {
        if (step.install().action(step.action().id()).isEmpty()) {
            return Optional.of("The Captain hid the Action");
        }
        return held.entrySet().containsAll(step.state().generations().entrySet())
                ? Optional.empty()
                : Optional.of("One of the Action's Stored Inputs changed");
    }

    Map<String, Long> held(Install install, ActionContract action) {
        Map<String, Long> held = new HashMap<>(action.storedInputs().isEmpty() ? Map.of() : storedInputs.held(install));
        held.keySet().retainAll(action.storedInputs());
        return held;
    }
}

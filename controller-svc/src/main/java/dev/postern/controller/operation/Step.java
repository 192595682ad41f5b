package dev.postern.controller.operation;

import dev.postern.controller.attempt.Attempts;
import dev.postern.controller.install.Install;
import dev.postern.controller.journal.Operation;
import dev.postern.executor.Invocation;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.rule.OperationRules;
import java.util.Optional;

/** An operation with all that its next attempt is made from. */
record Step(Operation operation, Install install, ActionContract action, OperationState state) {
    private AttemptContext context() {
        return new AttemptContext(
                install.team(),
                install.digest(),
                action.id(),
                operation.id().toString(),
                state.transcript().isAuthorized(),
                install.narrowing(),
                state.generations().keySet().stream().sorted().toList());
    }

    Invocation invocation(Optional<byte[]> fileContent) {
        return Attempts.withProblems(() -> new Invocation(
                install.artifact(), context(), state.input(), state.transcript(), state.file(), fileContent));
    }

    OperationRules.Subject subject() {
        return new OperationRules.Subject(operation.agent(), install.policy(), action, state.input());
    }

    Step with(OperationState next) {
        return new Step(operation, install, action, next);
    }
}

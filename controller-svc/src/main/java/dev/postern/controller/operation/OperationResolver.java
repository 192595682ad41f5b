package dev.postern.controller.operation;

import dev.postern.api.OperationView;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.Status;
import dev.postern.controller.team.Requester;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;

/** Takes a Captain's word on whether an uncertain operation's write occurred. Nothing runs again. */
@Singleton
public final class OperationResolver {
    private final OperationReader operations;
    private final Journal journal;

    OperationResolver(OperationReader operations, Journal journal) {
        this.operations = operations;
        this.journal = journal;
    }

    public OperationView resolve(Requester requester, TeamId team, String id, String outcome) {
        if (!outcome.equals("occurred") && !outcome.equals("not_occurred")) {
            throw ProblemException.badRequest("\"outcome\" must be occurred or not_occurred.");
        }
        Operation operation = operations.read(requester, team, id, Duration.ZERO);
        if (operation.status() != Status.UNCERTAIN) {
            throw new ProblemException(409, "operation-not-uncertain", "Only an uncertain operation can be resolved.");
        }
        journal.resolve(
                operation,
                outcome.equals("occurred"),
                Optional.empty(),
                requester.caller().id());
        return operation.view();
    }
}

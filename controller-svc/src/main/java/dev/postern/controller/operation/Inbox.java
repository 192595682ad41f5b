package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.SupersededException;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The requests that wait for a Team's Captain. */
@Singleton
public final class Inbox {
    /** The longest text answer, with every character escaped. */
    public static final int MAX_ANSWER_BYTES = 262_144;

    private final OperationStore store;
    private final OperationReader operations;
    private final RequestViews views;
    private final Answers answers;

    Inbox(OperationStore store, OperationReader operations, RequestViews views, Answers answers) {
        this.store = store;
        this.operations = operations;
        this.views = views;
        this.answers = answers;
    }

    /** Newest first. */
    public List<RequestView> list(TeamId team) {
        return store.page(Selection.waiting(team), Optional.empty(), Journal.MAX_WAITING).stream()
                .map(operations::current)
                .filter(operation -> operation.status() == Status.WAITING)
                .map(views::describe)
                .toList();
    }

    public RequestView read(TeamId team, String id) {
        return views.describe(waiting(team, id));
    }

    /** A value of {@code false} denies. If {@code operationId} is given, the request must be that operation's. */
    public OperationView answer(TeamId team, String id, JsonNode value, Optional<String> operationId) {
        Operation waiting = waiting(team, id);
        if (!operationId.map(waiting.id().toString()::equals).orElse(true)) {
            throw new ProblemException(409, "operation-mismatch", "The request belongs to another operation.");
        }
        try {
            List<String> warnings = new ArrayList<>();
            Operation answered = value.equals(BooleanNode.FALSE)
                    ? answers.deny(waiting)
                    : answers.accept(waiting, value, warnings::add);
            return operations.describe(answered).withWarnings(Views.unlessEmpty(warnings));
        } catch (SupersededException answeredMeanwhile) {
            throw notOpen();
        }
    }

    /** For the Admin, the only origin at which a passkey works. */
    public JsonNode challenge(TeamId team, String id) {
        return answers.challenge(waiting(team, id));
    }

    private Operation waiting(TeamId team, String id) {
        return store.byRequest(team, id)
                .map(operations::current)
                .filter(operation -> operation.requestId().map(Object::toString).equals(Optional.of(id)))
                .orElseThrow(Inbox::notOpen);
    }

    private static ProblemException notOpen() {
        return new ProblemException(
                404,
                "request-not-found",
                "No such request is open; it may have been answered, or have expired. `postern request list` shows the open ones.");
    }
}

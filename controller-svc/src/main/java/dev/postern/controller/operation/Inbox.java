package dev.postern.controller.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.postern.api.OperationView;
import dev.postern.api.ProblemView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.controller.attempt.HeldRequest;
import dev.postern.controller.journal.Journal;
import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.OperationRecord;
import dev.postern.controller.journal.OperationStore;
import dev.postern.controller.journal.Selection;
import dev.postern.controller.journal.Status;
import dev.postern.controller.journal.SupersededException;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Exchange;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.rule.AccessRule;
import dev.postern.spec.rule.SimilarRule;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The requests that wait for a Team's Captain or approvers. */
@Singleton
public final class Inbox {
    /** The longest text answer, with every character escaped. */
    public static final int MAX_ANSWER_BYTES = 262_144;

    private final OperationStore store;
    private final OperationReader operations;
    private final RequestViews views;
    private final Answers answers;
    private final Steps steps;
    private final Exchange exchange;

    Inbox(
            OperationStore store,
            OperationReader operations,
            RequestViews views,
            Answers answers,
            Steps steps,
            Exchange exchange) {
        this.steps = steps;
        this.exchange = exchange;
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
                .map(views::forPerson)
                .toList();
    }

    public RequestView read(TeamId team, String id) {
        return views.forPerson(waiting(team, id));
    }

    /** A value of {@code false} denies. If {@code operationId} is given, the request must be that operation's. */
    public OperationView answer(TeamId team, String id, JsonNode value, Optional<String> operationId) {
        Operation waiting = waiting(team, id);
        if (!operationId.map(waiting.id().toString()::equals).orElse(true)) {
            throw new ProblemException(409, "operation-mismatch", "The request belongs to another operation.");
        }
        try {
            List<String> warnings = new ArrayList<>();
            Caller person = exchange.caller();
            Operation answered = value.equals(BooleanNode.FALSE)
                    ? answers.deny(waiting, person)
                    : answers.accept(waiting, person, value, warnings::add);
            exchange.concluded(answerTo(id, waiting)
                            .map(answer -> answer.kind().wireName())
                            .orElse("not taken") + ": operation " + answered.id());
            OperationView view = answered.status() == Status.WAITING
                    ? operations.describe(answered).withRequest(views.forPerson(answered))
                    : answered.view();
            // An approver reads requests, and not what came of them.
            return (person.role().equals(Caller.APPROVER)
                            ? view.withResult(Optional.empty())
                                    .withError(view.error().map(error -> error.withFailure(Optional.empty())))
                            : view)
                    .withWarnings(Views.unlessEmpty(warnings));
        } catch (SupersededException answeredMeanwhile) {
            throw notOpen(team, id);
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
                .orElseThrow(() -> notOpen(team, id));
    }

    /** A request that is no longer open. {@code answer} is absent if it expired or was withdrawn. */
    public record Closed(OperationView operation, Optional<OperationRecord.Answer> answer) {}

    /** Empty if the request is open, or was never this Team's. */
    public Optional<Closed> closed(TeamId team, String id) {
        return store.byAnyRequest(team, id)
                .map(operations::current)
                .filter(operation ->
                        !operation.requestId().map(Object::toString).equals(Optional.of(id)))
                .map(operation -> new Closed(operation.view(), answerTo(id, operation)));
    }

    /** The rule that "Allow this and similar" would save. {@code until} is a time, or a duration from now. */
    public AccessRule similar(TeamId team, String id, String until) {
        Operation waiting = waiting(team, id);
        RequestView request = views.describe(waiting);
        Step step = steps.stored(waiting)
                .filter(found -> waiting.isAgents() && request.kind().equals("confirmation"))
                .orElseThrow(
                        () -> new ProblemException(
                                409,
                                "rule-not-possible",
                                "No rule can answer this request. Only Postern's own confirmation of an agent's call, to an installed version, can become one."));
        request.rule().ifPresent(rule -> {
            throw new ProblemException(
                    409,
                    "rule-not-possible",
                    "A rule asks about this, and an allow rule cannot override it. Change that rule: " + rule);
        });
        return SimilarRule.of(
                step.subject(),
                step.state().held().map(call -> new HeldRequest(call.frame()).request()),
                until,
                Instant.now());
    }

    private static Optional<OperationRecord.Answer> answerTo(String id, Operation operation) {
        return operation.record().answers().stream()
                .filter(answer -> answer.request().equals(id))
                .findFirst();
    }

    private ProblemException notOpen(TeamId team, String id) {
        String what = closed(team, id)
                .map(closed -> closed.answer()
                        .map(answer ->
                                "This request was already " + answer.kind().wireName() + " by " + answer.by() + ".")
                        .orElse("This request is closed. "
                                + closed.operation()
                                        .error()
                                        .map(ProblemView::detail)
                                        .orElse("It was answered.")))
                .orElse("No such request is open.");
        return new ProblemException(404, "request-not-found", what + " `postern request list` shows the open ones.");
    }
}

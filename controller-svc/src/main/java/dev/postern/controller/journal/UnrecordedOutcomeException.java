package dev.postern.controller.journal;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.Views;
import dev.postern.database.StorageUnavailableException;
import dev.postern.service.problem.ProblemException;
import java.util.UUID;

/** An operation has ended, and the database could not be told. The journal settles it by its calls once it is back. */
public final class UnrecordedOutcomeException extends ProblemException {
    private static final long serialVersionUID = 1L;

    private final UUID operationId;
    private final boolean uncertain;

    public UnrecordedOutcomeException(Operation operation, StorageUnavailableException cause) {
        super(cause.status(), cause.code(), cause.detail());
        this.operationId = operation.id();
        this.uncertain = operation.mayHaveWritten();
        with("operation_id", TextNode.valueOf(operationId.toString()));
        with("outcome", TextNode.valueOf((uncertain ? Status.UNCERTAIN : Status.NO_EFFECT).wireName()));
        with("calls", Views.toJson(operation.view().calls()));
    }

    public UUID operationId() {
        return operationId;
    }

    public boolean isUncertain() {
        return uncertain;
    }
}

package dev.postern.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.FindingView;
import dev.postern.api.ProblemView;
import dev.postern.api.Views;
import dev.postern.crypto.TransitKey;
import dev.postern.local.SpaceException;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;

/** Why a command failed, as a problem document: the Space's own, or one of the same shape made here. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final String WRONG_USAGE = "wrong-usage";

    private final transient ObjectNode document;
    private final transient ProblemView problem;

    public CommandException(String code, String detail) {
        this(StrictJson.object().put("code", code).put("detail", detail));
    }

    public CommandException(JsonNode document) {
        super(document.required("detail").asText());
        this.document = document.deepCopy();
        JsonNode withStatus = StrictJson.object().put("status", 0).setAll(this.document);
        this.problem = Views.read(withStatus, ProblemView.class);
    }

    public static CommandException wrongUsage(String detail) {
        return new CommandException(WRONG_USAGE, detail);
    }

    public static CommandException of(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        if (cause instanceof CommandException known) {
            return known;
        } else if (cause instanceof RejectedException rejected) {
            return rejection("assistant-rejected", "the Assistant was refused", rejected);
        } else if (cause instanceof InvalidValueException) {
            return wrongUsage(message);
        } else if (cause instanceof TransitKey.UnavailableException) {
            return new CommandException("transit-failed", message);
        } else if (cause instanceof SpaceException) {
            return new CommandException("space-failed", message);
        } else if (cause instanceof SandboxUnavailableException) {
            return new CommandException("sandbox-unavailable", message);
        } else if (cause instanceof UncheckedIOException wrapper && wrapper.getCause() != null) {
            return of(wrapper.getCause());
        } else if (cause instanceof NoSuchFileException) {
            return new CommandException("file-error", message + ": no such file");
        } else if (cause instanceof AccessDeniedException) {
            return new CommandException("file-error", message + ": permission denied");
        } else if (cause instanceof IOException) {
            return new CommandException("file-error", message);
        }
        return new CommandException("internal-error", "this is a bug in Postern. Please report it: " + cause);
    }

    /** What {@code --json} prints. */
    public ObjectNode document() {
        return document.deepCopy();
    }

    /** Its status is 0 unless a Space answered with it. */
    public ProblemView problem() {
        return problem;
    }

    int exitStatus() {
        return problem.code().equals(WRONG_USAGE) ? 2 : 1;
    }

    public static CommandException rejection(String code, String detail, RejectedException rejected) {
        List<FindingView> findings = rejected.findings().stream()
                .map(each -> FindingView.of(each.code(), each.file(), each.message())
                        .withLine(each.line().stream().asLongStream().boxed().findFirst()))
                .toList();
        return new CommandException(
                ProblemView.of(0L, code, detail).withFindings(findings).toJson().<JsonNode>without("status"));
    }
}

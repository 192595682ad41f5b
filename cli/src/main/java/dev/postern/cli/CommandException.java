package dev.postern.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.space.SpaceException;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Why a command failed, as a problem document: the Space's own, or one of the same shape made here. */
public final class CommandException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final String WRONG_USAGE = "wrong-usage";

    private final transient JsonNode problem;

    public CommandException(String code, String detail) {
        this(StrictJson.object().put("code", code).put("detail", detail));
    }

    public CommandException(JsonNode problem) {
        super(problem.path("detail").asText());
        this.problem = problem;
    }

    public static CommandException wrongUsage(String detail) {
        return new CommandException(WRONG_USAGE, detail);
    }

    public static CommandException of(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        if (cause instanceof CommandException known) {
            return known;
        } else if (cause instanceof RejectedException rejected) {
            return rejection(rejected);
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

    public JsonNode problem() {
        return problem;
    }

    int exitStatus() {
        return problem.path("code").asText().equals(WRONG_USAGE) ? 2 : 1;
    }

    private static CommandException rejection(RejectedException rejected) {
        ObjectNode problem =
                StrictJson.object().put("code", "assistant-rejected").put("detail", "the Assistant was refused");
        ArrayNode findings = problem.putArray("findings");
        for (Finding finding : rejected.findings()) {
            ObjectNode entry = findings.addObject().put("code", finding.code()).put("file", finding.file());
            finding.line().ifPresent(line -> entry.put("line", line));
            entry.put("message", finding.message());
        }
        return new CommandException(problem);
    }
}

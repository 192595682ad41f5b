package dev.postern.cli.request;

import dev.postern.api.RequestView;
import dev.postern.cli.CommandException;

/** The shape of the answer that a kind of request takes. */
enum Form {
    CONSENT("--approve"),
    SECRET("the value at a prompt or on standard input, never in an argument"),
    LINE("one --value"),
    LINES("one --value"),
    OPTION("one --value"),
    OPTIONS("a --value for each choice, or --value '' for none");

    /** How to answer without being asked. */
    final String advice;

    Form(String advice) {
        this.advice = advice;
    }

    static Form of(RequestView request) {
        return switch (request.alreadyStored().orElse(false) ? "confirmation" : request.kind()) {
            case "confirmation", "approval" -> CONSENT;
            case "auth:password", "auth:totp", "input:password" -> SECRET;
            case "input:text", "input:phone" -> LINE;
            case "input:textarea" -> LINES;
            case "input:select", "input:choice" -> OPTION;
            case "input:choices" -> OPTIONS;
            default ->
                throw new CommandException(
                        "request-unsupported",
                        "this kind of request can only be denied here. Answer it at " + request.url());
        };
    }
}

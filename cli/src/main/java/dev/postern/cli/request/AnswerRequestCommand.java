package dev.postern.cli.request;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.OperationClient;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Keyboard;
import dev.postern.cli.console.SecretEntry;
import dev.postern.cli.outcome.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "answer",
        description = "Show a request in full, and answer it. Exits 3 if the operation then waits for another answer.")
final class AnswerRequestCommand extends TeamSubcommand {
    /** Refusals that leave the request open, and that typing again can mend. */
    private static final Set<String> MISTYPED = Set.of("answer-invalid", "factor-rejected");

    @Parameters(index = "1", paramLabel = "REQUEST_ID")
    private Arguments.Issued id;

    @Mixin
    private GivenAnswer given = new GivenAnswer();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        given.requireAtMostOne();
        OperationClient client = environment.client().operations(team);
        // An answer given in advance was meant for one request, so only a person goes on to the next.
        boolean asking = !given.isPresent() && Keyboard.isPresent();
        OperationView operation;
        Optional<RequestView> open = Optional.of(client.request(id.value()));
        do {
            RequestView request = open.orElseThrow();
            // A person who is asked must see the request even when the result is piped.
            RequestText.lines(request).forEach(console::note);
            console.note("");
            operation = asking
                    ? ask(client, request, console)
                    : client.answer(request, given.value(request, new SecretEntry(console)));
            Views.each(operation.warnings()).forEach(console::warn);
            open = operation.request();
        } while (asking && open.isPresent());
        if (operation
                .error()
                .filter(error -> error.code().equals("request-denied"))
                .isPresent()) {
            console.result(operation, List.of("Denied. The operation ended as " + operation.status() + "."));
            return true;
        }
        return new Outcome(team, operation).report(console);
    }

    @Override
    protected int statusIfNotDone() {
        return Outcome.OPEN_STATUS;
    }

    private static OperationView ask(OperationClient client, RequestView request, Console console)
            throws IOException, InterruptedException {
        while (true) {
            JsonNode value = new Prompt(console, request).ask();
            try {
                return client.answer(request, value);
            } catch (CommandException e) {
                // Without a status the problem is not the Space's, and the answer may have been taken.
                if (e.problem().status() == 0 || !MISTYPED.contains(e.problem().code())) {
                    throw e;
                }
                console.note(e.problem().detail());
            }
        }
    }
}

package dev.postern.cli.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.postern.api.OperationView;
import dev.postern.api.RequestView;
import dev.postern.api.RuleView;
import dev.postern.api.Views;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.OperationClient;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Consent;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Keyboard;
import dev.postern.cli.console.SecretEntry;
import dev.postern.cli.console.Table;
import dev.postern.cli.outcome.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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

    @Option(
            names = "--similar",
            arity = "0..1",
            fallbackValue = "8h",
            paramLabel = "UNTIL",
            description =
                    "Approve it, and add a rule that allows similar calls for this long (8h by default). The rule is shown first. Only for a Captain.")
    private Optional<String> similar = Optional.empty();

    @Mixin
    private Consent consent;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        given.requireAtMostOne();
        OperationClient client = environment.client().operations(team);
        if (similar.isPresent()) {
            return allowSimilar(console, environment.client(), similar.get());
        }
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

    private boolean allowSimilar(Console console, SpaceClient space, String until)
            throws IOException, InterruptedException {
        if (given.isOtherThanApproval()) {
            throw CommandException.wrongUsage("--similar approves the request, so leave out --deny and --value");
        }
        OperationClient client = space.operations(team);
        RequestView request = client.request(id.value());
        RuleView rule = client.similar(request.id(), until);
        List<String> terms = new ArrayList<>(RequestText.lines(request));
        terms.addAll(Table.labelled("New rule", List.of(rule.sentence().orElseThrow())));
        consent.require(console, terms, "Approve the request, and save this rule?", "nothing was approved or saved");
        space.rules(team).add(rule);
        return new Outcome(team, client.answer(request, BooleanNode.TRUE)).report(console);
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

package dev.postern.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.cli.CommandException;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** A Captain's yes to a change, given at the terminal or in advance. */
public final class Consent {
    @Option(names = "--yes", description = "Do not ask for confirmation. This is required without a terminal.")
    private boolean given;

    /**
     * Shows what is about to happen, and returns only if the Captain agrees.
     *
     * @param otherwise what to say if they do not, such as "nothing was installed"
     */
    public void require(Console console, List<String> terms, String question, String otherwise) throws IOException {
        if (given) {
            terms.forEach(console::show);
            console.show("");
            return;
        }
        // A person who is asked must see the terms even when the result is piped.
        terms.forEach(console::note);
        console.note("");
        if (!Keyboard.isPresent()) {
            throw new CommandException(
                    "not-confirmed", otherwise + ": there is no terminal to ask. Add --yes to agree");
        }
        String answer = new String(new Keyboard(console).ask(question + " [y/N] "), UTF_8);
        if (!answer.strip().matches("(?i)y|yes")) {
            throw new CommandException("not-confirmed", otherwise);
        }
    }
}

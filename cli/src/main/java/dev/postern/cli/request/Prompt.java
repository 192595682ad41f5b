package dev.postern.cli.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.OptionView;
import dev.postern.api.RequestView;
import dev.postern.api.Views;
import dev.postern.cli.CommandException;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Keyboard;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Asks the person at the terminal for one request's answer. The Space judges whether it is within the bounds. */
final class Prompt {
    /** A Linux terminal drops whatever a line has beyond this, its line break included. */
    private static final int TERMINAL_LINE_BYTES = 4_096;

    private final Console console;
    private final RequestView request;

    Prompt(Console console, RequestView request) {
        this.console = console;
        this.request = request;
    }

    JsonNode ask() throws IOException {
        return switch (Form.of(request)) {
            case CONSENT -> BooleanNode.valueOf(consent());
            case SECRET ->
                TextNode.valueOf(new SecretEntry(console).read(secretName()).reveal());
            case LINE -> TextNode.valueOf(line("Answer: "));
            case LINES -> TextNode.valueOf(lines());
            case OPTION -> TextNode.valueOf(String.join("", chosen("Number of your choice: ", 1)));
            case OPTIONS ->
                StrictJson.strings(chosen(
                        "Numbers of your choices: ",
                        Views.each(request.options()).size()));
        };
    }

    /** There is no default, since neither answer can be taken back. It names the Action, as a long input hides it. */
    private boolean consent() throws IOException {
        String answer;
        do {
            answer = line("Allow " + RequestText.action(request) + "? [y/n] ").strip();
        } while (!answer.matches("(?i)y|yes|n|no"));
        return answer.matches("(?i)y|yes");
    }

    /** Our words and not the Assistant's, so that it cannot pass a Stored Input off as the Captain's password. */
    private String secretName() {
        return switch (request.kind()) {
            case "auth:password" -> "Your Postern password";
            case "auth:totp" -> "Your Postern authenticator code";
            default ->
                "Secret to store for " + request.storedInput().orElseThrow().host();
        };
    }

    private String lines() throws IOException {
        console.note("Answer, ending with a line that holds only a full stop:");
        List<String> lines = new ArrayList<>();
        for (String line = line(""); !line.equals("."); line = line("")) {
            lines.add(line);
        }
        return String.join("\n", lines);
    }

    private List<String> chosen(String question, int most) throws IOException {
        List<String> values =
                Views.each(request.options()).stream().map(OptionView::value).toList();
        while (true) {
            List<Integer> numbers = Stream.of(line(question).split("[,\\s]+", -1))
                    .filter(word -> !word.isEmpty())
                    .map(word -> word.matches("[0-9]{1,2}") ? Integer.parseInt(word) : 0)
                    .distinct()
                    .toList();
            if (numbers.size() <= most && numbers.stream().allMatch(number -> number >= 1 && number <= values.size())) {
                return numbers.stream().map(number -> values.get(number - 1)).toList();
            }
            console.note((most == 1 ? "Give one number" : "Give numbers") + " from 1 to " + values.size() + ".");
        }
    }

    private String line(String question) throws IOException {
        byte[] line = new Keyboard(console).ask(question);
        if (line.length == 0) {
            throw new CommandException("answer-needed", "no answer was given, so the request is still open");
        }
        if (line.length >= TERMINAL_LINE_BYTES) {
            throw new CommandException(
                    "answer-needed", "a terminal cuts a line this long, so nothing was sent. Use --value");
        }
        return Keyboard.text(line);
    }
}

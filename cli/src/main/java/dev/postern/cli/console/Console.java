package dev.postern.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.View;
import dev.postern.cli.CommandException;
import dev.postern.spec.json.StrictJson;
import java.io.PrintStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * All that a command prints. Standard output holds the result alone, and no text, whoever wrote it, can move the
 * cursor, begin a line or reorder one.
 */
public final class Console {
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\u061c\\u200e\\u200f\\u2028-\\u202e\\u2066-\\u2069]");

    private final boolean json;
    private final PrintStream out;
    private final PrintStream err;

    public Console(boolean json) {
        this(json, new PrintStream(System.out, true, UTF_8), new PrintStream(System.err, true, UTF_8));
    }

    Console(boolean json, PrintStream out, PrintStream err) {
        this.json = json;
        this.out = out;
        this.err = err;
    }

    /** Prints a command's result: the document under {@code --json}, and otherwise the lines. */
    public void result(JsonNode document, List<String> lines) {
        if (json) {
            out.println(printable(new String(StrictJson.write(document), UTF_8)));
        } else {
            lines.forEach(this::show);
        }
    }

    public void result(View document, List<String> lines) {
        result(document.toJson(), lines);
    }

    /** Prints part of a result for people. Under {@code --json} it moves to standard error. */
    public void show(String line) {
        (json ? err : out).println(printable(line));
    }

    /** Progress, warnings and anything else that is not the result. */
    public void note(String line) {
        err.println(printable(line));
    }

    public void warn(String warning) {
        note("warning: " + warning);
    }

    public void fail(CommandException failure) {
        ProblemText.lines(failure.problem()).forEach(this::note);
        result(failure.document(), List.of());
    }

    void prompt(String question) {
        err.print(printable(question));
        err.flush();
    }

    /** Spells each control character as a JSON escape, so that it shows, and printed JSON keeps its meaning. */
    private static String printable(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u%04x".formatted((int) found.group().charAt(0))));
    }

    /** Text as one word of a command that the reader may paste. */
    public static String shellWord(String text) {
        return text.matches("[A-Za-z0-9._/-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}

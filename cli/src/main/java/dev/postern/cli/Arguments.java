package dev.postern.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Turns arguments into checked values, with messages that state the rule and never the argument. */
public final class Arguments {
    private Arguments() {}

    /** The id of an Assistant, Action or Stored Input, which is safe in a URL's path. */
    public record Id(String value) {
        public Id {
            if (!Grammar.isId(value)) {
                throw new TypeConversionException("an id is lowercase words joined by -, such as list-issues");
            }
        }

        @Override
        public String toString() {
            return value;
        }
    }

    /** The id that a Space gave a request, operation or token. A token's value is too long to pass for one. */
    public record Issued(String value) {
        public Issued {
            if (!value.matches("[a-z0-9-]{1,36}")) {
                throw new TypeConversionException("give the id as the list command shows it");
            }
        }
    }

    /** The id that a Service gave a credential set. */
    public record SetId(String value) {
        public SetId {
            if (!value.matches("[a-z0-9][a-z0-9-]{0,63}")) {
                throw new TypeConversionException("give the id as `credential list` shows it");
            }
        }
    }

    /** An idempotency key, which a header carries unchanged. */
    public record Key(String value) {
        public Key {
            if (!value.matches("(?! )[ -~]{1,255}(?<! )")) {
                throw new TypeConversionException(
                        "a key is 1 to 255 printable ASCII characters, with no space at either end");
            }
        }
    }

    public static void requireOneOf(String name, String given, String... words) {
        if (!List.of(words).contains(given)) {
            throw CommandException.wrongUsage(name + " must be " + String.join(" or ", words));
        }
    }

    static void register(CommandLine command) {
        command.registerConverter(Issued.class, Issued::new);
        command.registerConverter(SetId.class, SetId::new);
        command.registerConverter(Key.class, Key::new);
        command.registerConverter(Id.class, Id::new);
        command.registerConverter(TeamId.class, Arguments::team);
        command.registerConverter(ObjectNode.class, Arguments::object);
    }

    private static TeamId team(String text) {
        try {
            return new TeamId(text);
        } catch (InvalidValueException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    private static ObjectNode object(String text) throws IOException {
        try {
            if ((text.equals("-") ? StrictJson.parse(System.in.readAllBytes()) : StrictJson.parse(text))
                    instanceof ObjectNode object) {
                return object;
            }
            throw new TypeConversionException("the JSON must be an object, such as {\"page\":1}");
        } catch (MalformedJsonException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    /** The directory's name in lowercase words: {@code My Notes} gives {@code my-notes}. */
    public static String idFor(Path directory) {
        String name = Objects.toString(directory.toAbsolutePath().normalize().getFileName(), "");
        return Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
    }
}

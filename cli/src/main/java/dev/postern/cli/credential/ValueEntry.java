package dev.postern.cli.credential;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Keyboard;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.call.StoredValue;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.form.CredentialForm.Field;
import dev.postern.spec.form.CredentialForm.Profile;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Takes the values of a profile: field by field at a terminal, or else as one JSON object from standard input.
 *
 * @param written the profile as the form has it, with what is only for display
 */
record ValueEntry(Profile profile, JsonNode written) {
    /** Far above any body that a Space takes. */
    private static final int MAX_BYTES = 1 << 20;

    /** A token is read as any secret is. The other kinds are read as a set is. */
    static JsonNode ofConnection(ConnectionKind kind, Console console) throws IOException {
        if (kind == ConnectionKind.TOKEN) {
            Secret token = new SecretEntry(console).read("Token");
            StoredValue.of(StoredInput.inAuthorization("value", "", "Bearer", false), token)
                    .warnings()
                    .forEach(console::warn);
            return StrictJson.object().put("value", token.reveal());
        }
        ValueEntry entry = new ValueEntry(kind.profile(), kind.written());
        return Keyboard.isPresent() ? entry.ask(console) : entry.parse(System.in.readNBytes(MAX_BYTES), kind::checked);
    }

    ObjectNode submission(Console console, Optional<String> label) throws IOException {
        return StrictJson.object()
                .put("profile_id", profile.id())
                .put("label", label.orElse(profile.title()))
                .set("values", Keyboard.isPresent() ? ask(console) : parse(System.in.readNBytes(MAX_BYTES)));
    }

    JsonNode parse(byte[] piped) {
        return parse(piped, values -> values);
    }

    private JsonNode parse(byte[] piped, UnaryOperator<JsonNode> cleaning) {
        try {
            JsonNode values = cleaning.apply(StrictJson.parse(Keyboard.text(piped)));
            profile.check(values);
            return values;
        } catch (MalformedJsonException e) {
            throw invalid("standard input must be one JSON object with the members "
                    + profile.fields().stream().map(Field::id).toList() + ": " + e.getMessage());
        } catch (InvalidValueException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
    }

    private JsonNode ask(Console console) throws IOException {
        // The later lines of a pasted key would be echoed, and then run by the shell.
        if (written.findValuesAsText("format").contains("private-key")) {
            throw invalid("a private key has several lines, so pipe the values to standard input as one JSON object");
        }
        console.note(profile.title());
        written.optional("summary").ifPresent(summary -> console.note(summary.asText()));
        ObjectNode values = StrictJson.object();
        for (Field field : profile.fields()) {
            console.note("");
            field.help().ifPresent(console::note);
            for (JsonNode option : options(field)) {
                console.note("  " + option.path("value").asText() + ": "
                        + option.path("label").asText());
            }
            ask(console, field).ifPresent(value -> values.put(field.id(), value));
        }
        return values;
    }

    private List<JsonNode> options(Field field) {
        return written.path("fields")
                .path(profile.fields().indexOf(field))
                .path("options")
                .valueStream()
                .toList();
    }

    private static Optional<String> ask(Console console, Field field) throws IOException {
        Keyboard keyboard = new Keyboard(console);
        String name = field.label() + (field.required() ? "" : " (optional)");
        while (true) {
            byte[] line = field.secret() ? keyboard.askUnseen(name + " (not shown): ") : keyboard.ask(name + ": ");
            if (line.length == 0) {
                throw invalid("the input ended before " + field.id());
            }
            String value = Keyboard.text(line);
            if (value.isEmpty() && !field.required()) {
                return Optional.empty();
            }
            Optional<String> fault = field.rule().fault(value);
            if (fault.isEmpty()) {
                return Optional.of(value);
            }
            console.note("It " + fault.get() + ".");
        }
    }

    private static CommandException invalid(String cause) {
        return new CommandException("value-invalid", cause + ". Nothing was sent");
    }
}

package dev.postern.cli.request;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.RequestView;
import dev.postern.cli.CommandException;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** An answer that is not asked for: it comes from options or, if it is a secret, from standard input. */
final class GivenAnswer {
    @Option(names = "--approve", description = "Allow a confirmation or an approval.")
    private boolean approve;

    @Option(names = "--deny", description = "Refuse a request of any kind, which ends its operation.")
    private boolean deny;

    @Option(
            names = "--value",
            paramLabel = "TEXT",
            description =
                    "Text, or an option's value; repeat it for several choices. Never a password, code or secret.")
    private List<String> values = new ArrayList<>();

    boolean isPresent() {
        return count() > 0;
    }

    boolean isOtherThanApproval() {
        return deny || !values.isEmpty();
    }

    void requireAtMostOne() {
        if (count() > 1) {
            throw CommandException.wrongUsage("give only one of --approve, --deny and --value");
        }
    }

    JsonNode value(RequestView request, SecretEntry secrets) throws IOException {
        if (deny) {
            return BooleanNode.FALSE;
        }
        Form form = Form.of(request);
        boolean fits = switch (form) {
            case CONSENT -> approve || (request.alreadyStored().orElse(false) && !isPresent());
            case SECRET -> !isPresent();
            case LINE, LINES, OPTION -> values.size() == 1;
            case OPTIONS -> !values.isEmpty();
        };
        if (!fits) {
            throw new CommandException(
                    "answer-needed", "the request is still open. It takes " + form.advice + "; --deny refuses it");
        }
        return switch (form) {
            case CONSENT -> BooleanNode.TRUE;
            case SECRET -> TextNode.valueOf(secrets.read("Value").reveal());
            case LINE, LINES, OPTION -> TextNode.valueOf(values.get(0));
            case OPTIONS ->
                StrictJson.strings(
                        values.stream().filter(value -> !value.isEmpty()).toList());
        };
    }

    private long count() {
        return Stream.of(approve, deny, !values.isEmpty())
                .filter(given -> given)
                .count();
    }
}

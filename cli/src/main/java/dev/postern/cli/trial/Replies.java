package dev.postern.cli.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.CommandException;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Method;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An author's canned responses. Those for one method and URL are given in order, and the last one repeats. */
final class Replies {
    private final Map<String, Deque<CallReport>> byCall = new HashMap<>();

    private Replies() {}

    static Replies none() {
        return new Replies();
    }

    static Replies read(Path file) throws IOException {
        Replies replies = new Replies();
        String place = "";
        try {
            JsonNode entries = StrictJson.parse(Files.readString(file).replaceFirst("\\A\uFEFF", ""));
            require(
                    entries.isArray(),
                    "it must be an array, such as [{\"method\":\"GET\",\"url\":\"https://…\",\"json\":{}}]");
            for (int index = 0; index < entries.size(); index++) {
                place = ", reply " + (index + 1);
                replies.add(entries.get(index), "from reply " + (index + 1));
            }
        } catch (MalformedJsonException e) {
            throw new CommandException("replies-invalid", file + place + ": " + e.getMessage());
        } catch (CharacterCodingException e) {
            throw new CommandException("replies-invalid", file + ": save it as UTF-8");
        }
        return replies;
    }

    CallReport next(String method, String url) {
        Deque<CallReport> waiting = byCall.get(method + " " + url);
        if (waiting == null) {
            return CallReport.error(
                    CallOutcome.UNAVAILABLE,
                    "nothing is sent from here. Put %s in the array of a --replies file"
                            .formatted(StrictJson.object()
                                    .put("method", method)
                                    .put("url", url)
                                    .<JsonNode>set("json", StrictJson.object())));
        }
        return waiting.size() > 1 ? waiting.remove() : waiting.element();
    }

    private void add(JsonNode entry, String origin) {
        Members reply = Members.of(entry, "method", "url", "status", "headers", "body", "json", "error");
        require(
                Method.named(reply.text("method")).isPresent(),
                "\"method\" must be one of " + List.of(Method.values()));
        require(reply.text("url").startsWith("https://"), "\"url\" must be the whole URL, from https://");
        require(
                Stream.of("body", "json", "error").filter(entry::has).count() <= 1,
                "give only one of \"body\", \"json\" and \"error\"");
        byCall.computeIfAbsent(reply.text("method") + " " + reply.text("url"), call -> new ArrayDeque<>())
                .add(reply.has("error") ? error(reply.text("error"), origin) : response(entry, reply, origin));
    }

    private static CallReport error(String code, String origin) {
        return CallOutcome.named(code)
                .filter(outcome -> outcome != CallOutcome.ANSWERED && outcome != CallOutcome.HELD)
                .map(outcome -> CallReport.error(outcome, origin))
                .orElseThrow(() -> new MalformedJsonException(
                        "\"error\" must be refused, credential-missing, unavailable or failed"));
    }

    /** It passes the screen that a real response does, so one that is too large or compressed fails here too. */
    private static CallReport response(JsonNode entry, Members reply, String origin) {
        List<Header> headers = new ArrayList<>();
        if (reply.has("headers")) {
            for (Map.Entry<String, JsonNode> header : reply.object("headers").properties()) {
                require(header.getValue().isTextual(), "each of \"headers\" must be a string");
                headers.add(new Header(header.getKey(), header.getValue().textValue()));
            }
        }
        if (entry.has("json")
                && headers.stream().noneMatch(header -> header.name().equals("content-type"))) {
            headers.add(new Header("content-type", "application/json"));
        }
        byte[] body = entry.has("json")
                ? StrictJson.write(entry.get("json"))
                : reply.optionalText("body").orElse("").getBytes(UTF_8);
        int status = reply.optionalInteger("status", 100, 599).orElse(200L).intValue();
        return new ProviderResponse(status, headers, body).screen(HeldValues.NONE, origin);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new MalformedJsonException(rule);
        }
    }
}

package dev.postern.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.call.FrameScreen;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.Screening;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.json.JsonMeasure;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.rule.FormFields;
import dev.postern.spec.text.Percent;
import dev.postern.spec.text.Unicode;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A provider's screened reply to an imported Action. It is never checked against the API's document. */
final class ApiReply {
    private static final int MAX_RESULT_BYTES = 524_288;
    private static final int MAX_DECODED_BYTES = 8 << 20;
    private static final int MAX_DEPTH = 200;
    private static final int MAX_MESSAGE = 500;
    private static final Pattern NEXT = Pattern.compile("<([^<>]*)>\\s*;[^,<]{0,200}?\\brel=\"?(?:\\w+ )?next\\b");
    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?([A-Za-z0-9][\\w.:+-]*)");
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private final JsonNode reply;
    private final URI url;
    private final int status;
    private final byte[] body;

    ApiReply(JsonNode reply, URI url) {
        this.reply = reply;
        this.url = url;
        this.status = reply.required("status").asInt();
        this.body = reply.get("body") instanceof BinaryNode bytes
                ? bytes.binaryValue()
                : Base64.getDecoder().decode(reply.path("body").asText());
    }

    /** Where it redirects. The scheme is always {@code https}, since the operator alone decides which hosts have no TLS. */
    Optional<String> redirect() {
        try {
            return header("location")
                    .filter(location -> Set.of(301, 302, 303, 307, 308).contains(status))
                    .map(location -> url.resolve(location.replace(" ", "%20")))
                    .filter(target -> target.getRawAuthority() != null)
                    .map(target -> "https://"
                            + target.getRawAuthority().toLowerCase(Locale.ROOT).replaceFirst(":443$", "")
                            + target.getRawPath() + (target.getRawQuery() == null ? "" : "?" + target.getRawQuery()));
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    Ending ending(ApiOperation.Details details, JsonNode input, AttemptHost host) {
        if (status >= 400) {
            return failure(
                    "The provider answered " + status
                            + header("retry-after")
                                    .map(wait -> " (Retry-After: " + wait + ")")
                                    .orElse("") + ": " + text().orElse(""),
                    Optional.of(status));
        }
        ObjectNode result = StrictJson.object().put("status", status).putNull("body");
        header("retry-after").ifPresent(wait -> result.put("retry_after", wait));
        header("link")
                .map(NEXT::matcher)
                .filter(Matcher::find)
                .ifPresent(link -> result.set("next", nextPage(link.group(1), details)));
        header("location")
                .filter(location -> status / 100 == 3)
                .ifPresent(location ->
                        result.put("note", "The provider redirects to " + location + ", which was not followed."));
        if (body.length > 0) {
            List<String> fields = input.path(ApiOperation.FIELDS)
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            Optional<JsonNode> value = text().map(text -> json(text)
                    .map(whole -> fields.isEmpty() ? whole : select(whole, fields))
                    .orElse(TextNode.valueOf(text)));
            Optional<byte[]> written =
                    value.map(shown -> (shown.isTextual() ? shown.asText() : shown.toString()).getBytes(UTF_8));
            if (written.filter(bytes -> bytes.length <= MAX_RESULT_BYTES).isPresent()) {
                result.set("body", value.orElseThrow());
            } else {
                keep(
                        result,
                        fields.isEmpty() ? body : written.orElse(body),
                        value.filter(JsonNode::isContainerNode).isPresent(),
                        host);
            }
        }
        return new Ending.Result(result);
    }

    /** A failure in the form of an Action's own, with the shapes of keys redacted. */
    static Ending failure(String message, Optional<Integer> status) {
        String text = Unicode.visible(message.substring(0, Math.min(message.length(), 4 * MAX_MESSAGE)))
                .replaceAll("\\s+", " ")
                .strip();
        boolean cut = Unicode.length(text) > MAX_MESSAGE;
        ObjectNode failure = StrictJson.object()
                .put("error_type", status.isPresent() ? "ProviderError" : "CallError")
                .put("message", cut ? text.substring(0, text.offsetByCodePoints(0, MAX_MESSAGE)) : text)
                .putNull("provider")
                .put("http_status", status.orElse(null))
                .putNull("response_excerpt")
                .put("redacted", false)
                .put("truncated", cut);
        return new Ending.Failure(((Screening.Redacted) FrameScreen.screen(
                        StrictJson.object().put("type", "failure").set("failure", failure), HeldValues.NONE))
                .failure());
    }

    /** A write has happened by now, so a file that cannot be kept does not make it a failure. */
    private void keep(ObjectNode result, byte[] bytes, boolean selectable, AttemptHost host) {
        String name = Percent.decode(url.getRawPath().replaceFirst(".*/", ""))
                .replaceAll("[^\\p{L}\\p{N}._-]+", "_")
                .replaceFirst("^\\.*$", "reply");
        try {
            result.set("file", host.keep(name.substring(Math.max(0, name.length() - 60)), bytes));
            result.put(
                    "note",
                    "The reply is a file, because it is binary or large."
                            + (selectable ? " " + ApiOperation.FIELDS + " can select a part of it." : ""));
        } catch (AttemptFault refused) {
            result.put(
                    "note", "The reply is binary or large, and could not be kept as a file. " + refused.getMessage());
        }
    }

    /** The members of the input that the link sets. Only its query is used, so it cannot lead anywhere else. */
    private static JsonNode nextPage(String link, ApiOperation.Details details) {
        ObjectNode next = StrictJson.object();
        for (FormFields.Pair pair : new FormFields(link.replaceFirst("^[^?]*\\??", "")).pairs()) {
            details.arguments().stream()
                    .filter(argument -> argument.place().equals("query")
                            && argument.sentAs().equals(pair.name()))
                    .filter(argument -> !details.input()
                            .path("properties")
                            .path(argument.name())
                            .has("items"))
                    .forEach(argument -> next.set(
                            argument.name(),
                            details.input()
                                                    .path("properties")
                                                    .path(argument.name())
                                                    .path("type")
                                                    .asText()
                                                    .equals("integer")
                                            && pair.value().matches("0|[1-9][0-9]{0,17}")
                                    ? StrictJson.parse(pair.value())
                                    : TextNode.valueOf(pair.value())));
        }
        return next;
    }

    /** Follows dotted names into objects, and into each item of a list. */
    private static JsonNode select(JsonNode value, List<String> fields) {
        if (value.isArray()) {
            return StrictJson.array()
                    .addAll(value.valueStream()
                            .map(item -> select(item, fields))
                            .toList());
        }
        ObjectNode selected = StrictJson.object();
        value.forEachEntry((name, member) -> {
            List<String> below = fields.stream()
                    .filter(field -> field.startsWith(name + "."))
                    .map(field -> field.substring(name.length() + 1))
                    .toList();
            if (fields.contains(name) || !below.isEmpty()) {
                selected.set(name, fields.contains(name) ? member : select(member, below));
            }
        });
        return value.isObject() ? selected : value;
    }

    /** Empty for a body that is binary, or too large to look into. */
    private Optional<String> text() {
        Charset charset = header("content-type")
                .map(CHARSET::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1))
                .filter(Charset::isSupported)
                .map(Charset::forName)
                .orElse(UTF_8);
        try {
            return body.length > MAX_DECODED_BYTES
                    ? Optional.empty()
                    : Optional.of(charset.newDecoder()
                                    .decode(ByteBuffer.wrap(body))
                                    .toString()
                                    .replaceFirst("^\uFEFF", ""))
                            .filter(text -> text.indexOf(0) < 0);
        } catch (CharacterCodingException binary) {
            return Optional.empty();
        }
    }

    /** Empty if the reply is not labelled as JSON, or is not JSON after all. It is then delivered as text. */
    private Optional<JsonNode> json(String text) {
        try {
            return header("content-type")
                    .filter(type -> type.contains("json"))
                    .map(type -> StrictJson.parseRequest(text.getBytes(UTF_8)))
                    .filter(json -> JsonMeasure.depth(json) <= MAX_DEPTH)
                    .map(json -> text.contains("\\ud") || text.contains("\\uD")
                            ? StrictJson.parse(
                                    LONE_SURROGATE.matcher(json.toString()).replaceAll("\uFFFD"))
                            : json);
        } catch (MalformedJsonException e) {
            return Optional.empty();
        }
    }

    /** All the values under a name, joined by commas. */
    private Optional<String> header(String name) {
        return reply.path("headers")
                .valueStream()
                .filter(pair -> pair.path(0).asText().equals(name))
                .map(pair -> pair.path(1).asText())
                .reduce((first, second) -> first + ", " + second);
    }
}

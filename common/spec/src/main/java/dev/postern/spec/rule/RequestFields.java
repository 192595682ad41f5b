package dev.postern.spec.rule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.RequestPath;
import dev.postern.spec.route.RouteTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of one admitted call that rules can ask about. Each part is parsed when a rule first needs it. */
final class RequestFields {
    private static final Pattern MEDIA_TYPE = Pattern.compile(
            "application/(x-www-form-urlencoded|(?:[\\w.-]+\\+)?json)\\s*(?:;\\s*charset=\"?utf-8\"?\\s*)?",
            Pattern.CASE_INSENSITIVE);

    private static final int MAX_READ_BYTES = 2 << 20;

    private final Verdict.Admitted call;
    private final Map<String, FieldValue> found = new HashMap<>();
    private @Nullable RequestPath path;
    private @Nullable FormFields query;
    private @Nullable Function<String, FieldValue> body;

    RequestFields(Verdict.Admitted call) {
        this.call = call;
    }

    Verdict.Admitted call() {
        return call;
    }

    RequestPath path() {
        if (path == null) {
            path = new RequestPath(call.request().target());
        }
        return path;
    }

    /** {@code own} are the values that the rule's own route found in the path. */
    FieldValue get(String field, List<Map<String, String>> own) {
        String name = field.substring(field.indexOf('.') + 1);
        if (field.startsWith("path.")) {
            List<Map<String, String>> matches = own.stream().anyMatch(values -> values.containsKey(name))
                    ? own
                    : call.routes().stream().map(RouteTable.Match::parameters).toList();
            return matches.isEmpty()
                    ? FieldValue.DOUBTFUL
                    : FieldValue.of(matches.stream()
                            .flatMap(values -> Stream.ofNullable(values.get(name)))
                            .toList());
        }
        return found.computeIfAbsent(field, unread -> {
            FieldValue inQuery = query().get(name);
            FieldValue inBody = body().apply(name);
            // Many providers take a parameter from either place.
            return field.startsWith("query.")
                    ? inBody.isAbsent() ? inQuery : FieldValue.DOUBTFUL
                    : inQuery.isAbsent() ? inBody : FieldValue.DOUBTFUL;
        });
    }

    private FormFields query() {
        if (query == null) {
            String[] parts = call.request().target().split("\\?", 2);
            query = new FormFields(parts.length == 2 ? parts[1] : "");
        }
        return query;
    }

    private Function<String, FieldValue> body() {
        if (body == null) {
            body = readBody(call.request());
        }
        return body;
    }

    private static Function<String, FieldValue> readBody(ProviderRequest request) {
        if (!request.body().hasRemaining()) {
            return name -> FieldValue.MISSING;
        }
        Matcher type =
                MEDIA_TYPE.matcher(request.header("content-type").orElse("").strip());
        if (!type.matches()
                || request.body().remaining() > MAX_READ_BYTES
                || request.header("content-encoding").isPresent()) {
            return name -> FieldValue.DOUBTFUL;
        }
        if (type.group(1).equalsIgnoreCase("x-www-form-urlencoded")) {
            return new FormFields(new String(request.bodyBytes(), UTF_8))::get;
        }
        try {
            JsonNode json = StrictJson.parse(request.bodyBytes());
            return name -> FieldValue.in(json, name);
        } catch (MalformedJsonException e) {
            return name -> FieldValue.DOUBTFUL;
        }
    }
}

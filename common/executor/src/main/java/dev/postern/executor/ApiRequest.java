package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.RequestPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The request that an imported Action's input stands for. Every value is encoded, so none can change the route or add a header. */
record ApiRequest(ActionRoute route, ApiOperation.Details details, JsonNode input) {
    /** The same input and {@code operationId} give the same bytes, so a request that was approved can be made again. */
    JsonNode toFrame(String operationId, Function<String, AttemptHost.Content> files) {
        Map<String, String> path = new HashMap<>();
        List<String> query = new ArrayList<>(route.query().stream()
                .map(fixed -> fixed.name() + "=" + fixed.values().get(0))
                .toList());
        List<Header> headers = new ArrayList<>(details.accept().stream()
                .map(types -> new Header("Accept", types))
                .toList());
        for (ApiOperation.Argument argument : details.arguments()) {
            JsonNode value = input.path(argument.name());
            if (argument.place().equals("path")) {
                path.put(argument.sentAs(), value.isMissingNode() ? "" : Styles.simple(value, argument.style()));
            } else if (!value.isMissingNode() && argument.place().equals("header")) {
                headers.add(new Header(argument.sentAs(), Styles.simple(value, argument.style())));
            } else if (!value.isMissingNode()) {
                Styles.fields(argument.sentAs(), value, argument.style()).forEach(field -> query.add(field.encoded()));
            }
        }
        byte[] body = new byte[0];
        // A form with no fields is still a form, and some providers insist on its media type.
        if (details.body()
                .filter(declared -> input.has("body") || declared.mediaType().contains("urlencoded"))
                .isPresent()) {
            ApiBody built = ApiBody.of(details.body().get(), input.path("body"), "postern-" + operationId, files);
            headers.add(new Header("Content-Type", built.mediaType()));
            body = built.bytes();
        }
        return FetchFrame.binary(
                route.method().name(),
                "https://" + route.host() + expand(path) + (query.isEmpty() ? "" : "?" + String.join("&", query)),
                headers,
                body);
    }

    /** Refuses values that would not be read back as they were given. */
    private String expand(Map<String, String> values) {
        String expanded = route.path().expand(values);
        RequestPath path = new RequestPath(expanded);
        if (!route.path().match(path).equals(Optional.of(values))) {
            throw new AttemptFault(
                    422,
                    "input-invalid",
                    "The values of " + route.path().names() + " do not fit the route " + route.path() + ": "
                            + path.fault()
                                    .orElse("one is empty, ends with /, or holds ? or # or the text that follows it")
                            + ".");
        }
        return expanded;
    }
}

package dev.postern.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import dev.postern.spec.admission.Bindings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.route.Pins;
import dev.postern.spec.rule.AccessRule;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Converts between the API's records, their JSON and the values that they stand for. */
public final class Views {
    /** A later release may add members. */
    static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new Jdk8Module())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private Views() {}

    /** Throws {@link MalformedJsonException} if a required member is missing, or a member has another type. */
    public static <T extends View> T read(JsonNode json, Class<T> type) {
        try {
            if (json.isObject()) {
                return MAPPER.treeToValue(json, type);
            }
        } catch (JsonProcessingException e) {
            // Jackson's message can quote a value.
        }
        throw new MalformedJsonException("the JSON does not have the members of a " + type.getSimpleName());
    }

    public static ArrayNode toJson(List<? extends View> views) {
        return MAPPER.valueToTree(views);
    }

    /** A time as the API gives it, to the second. */
    public static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    static <T> T checked(T required) {
        return Objects.requireNonNull(required);
    }

    /** Jackson reads an absent JSON value as a null node. */
    static <T> Optional<T> checked(Optional<T> member) {
        return member.filter(value -> !(value instanceof NullNode));
    }

    public static NarrowingView of(Narrowing narrowing) {
        return new NarrowingView(
                narrowing.only(),
                narrowing.readOnly(),
                narrowing.allowPost(),
                unlessEmpty(narrowing.pins().texts()),
                unlessEmpty(narrowing.featured()),
                unlessEmpty(narrowing.bindings().texts()));
    }

    public static Narrowing narrowing(NarrowingView view) {
        return new Narrowing(
                view.only(),
                view.readOnly(),
                view.allowPost(),
                Pins.parse(each(view.pins())),
                each(view.featured()),
                Bindings.parse(each(view.bindings())));
    }

    public static RuleView of(AccessRule rule) {
        return read(rule.toJson(), RuleView.class).withId(rule.id()).withSentence(rule.sentence());
    }

    /** A request with at most {@code maxBody} bytes of its body. */
    public static HttpRequestView of(ProviderRequest request, int maxBody) {
        ByteBuffer kept = request.body();
        int size = kept.remaining();
        HttpRequestView view = HttpRequestView.of(
                request.method().name(),
                request.url(),
                request.headers().stream()
                        .map(header -> header.spelling() + ": " + header.value())
                        .toList(),
                (long) size);
        kept.limit(kept.position() + Math.min(size, maxBody));
        CharBuffer text = CharBuffer.allocate(kept.remaining());
        return UTF_8.newDecoder()
                        .decode(kept.duplicate(), text, size <= maxBody)
                        .isError()
                ? view.withBodyBase64(
                        UTF_8.decode(Base64.getEncoder().encode(kept)).toString())
                : view.withBody(text.flip().toString());
    }

    /** The members of an optional list, or none if it is absent. */
    public static <T> List<T> each(Optional<List<T>> list) {
        return list.orElse(List.of());
    }

    /** An optional list that is left out when it is empty. */
    public static <T> Optional<List<T>> unlessEmpty(List<T> list) {
        return list.isEmpty() ? Optional.empty() : Optional.of(list);
    }

    /** The problem of a failed operation, as the caller who started it is told. */
    public static ProblemView failure(OperationView failed) {
        return failed.error()
                .orElseThrow()
                .withOperationId(failed.operationId())
                .withOutcome(failed.status())
                .withCalls(failed.calls());
    }
}

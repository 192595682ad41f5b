package dev.postern.executor;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.contract.ApiOperation;
import dev.postern.spec.text.Percent;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes values as the fields of a query or a form, in <a href="https://spec.openapis.org/oas/v3.1.1#style-values">OpenAPI's styles</a>. */
final class Styles {
    /** One field. If it has several {@code values}, {@code separator} goes between them. */
    record Field(String name, List<String> values, String separator) {
        String text() {
            return String.join(separator, values);
        }

        String encoded() {
            return Percent.encode(name) + "="
                    + values.stream()
                            .map(Percent::encode)
                            .collect(joining(separator.equals(",") ? "," : Percent.encode(separator)));
        }
    }

    private Styles() {}

    static List<Field> fields(String name, JsonNode value, ApiOperation.Style style) {
        if (style.name().equals("json") || value.isValueNode()) {
            return List.of(single(name, style.name().equals("json") ? value.toString() : text(value)));
        }
        if (style.name().equals("deepObject")) {
            return deep(name, value).toList();
        }
        if (style.explode()) {
            return value.isArray()
                    ? value.valueStream().map(item -> single(name, text(item))).toList()
                    : value.propertyStream()
                            .flatMap(member -> fields(member.getKey(), member.getValue(), style).stream())
                            .toList();
        }
        return List.of(new Field(
                name,
                items(value, false),
                Map.of("spaceDelimited", " ", "pipeDelimited", "|", "tabDelimited", "\t")
                        .getOrDefault(style.name(), ",")));
    }

    /** A value in a path or a header. */
    static String simple(JsonNode value, ApiOperation.Style style) {
        return style.name().equals("json")
                ? value.toString()
                : value.isValueNode() ? text(value) : String.join(",", items(value, style.explode()));
    }

    private static Stream<Field> deep(String name, JsonNode value) {
        if (value.isValueNode()) {
            return Stream.of(single(name, text(value)));
        }
        return value.isArray()
                ? IntStream.range(0, value.size())
                        .boxed()
                        .flatMap(index -> deep(name + "[" + index + "]", value.path(index)))
                : value.propertyStream().flatMap(member -> deep(name + "[" + member.getKey() + "]", member.getValue()));
    }

    private static List<String> items(JsonNode container, boolean asPairs) {
        return container.isArray()
                ? container.valueStream().map(Styles::text).toList()
                : container
                        .propertyStream()
                        .flatMap(member -> asPairs
                                ? Stream.of(member.getKey() + "=" + text(member.getValue()))
                                : Stream.of(member.getKey(), text(member.getValue())))
                        .toList();
    }

    private static Field single(String name, String value) {
        return new Field(name, List.of(value), "");
    }

    private static String text(JsonNode value) {
        return value.isNull()
                ? ""
                : value.isNumber()
                        ? value.decimalValue().stripTrailingZeros().toPlainString()
                        : value.isValueNode() ? value.asText() : value.toString();
    }
}

package dev.postern.spec.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.text.Unicode;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HexFormat;
import java.util.Map;

/** The one spelling of a JSON document that digests cover: UTF-8, no whitespace, members sorted by code point. */
public final class CanonicalJson {
    private CanonicalJson() {}

    /** Throws {@link MalformedJsonException} for a lone surrogate or a non-finite number, which have no spelling. */
    public static byte[] write(JsonNode document) {
        StringBuilder out = new StringBuilder();
        append(document, out);
        return out.toString().getBytes(UTF_8);
    }

    private static void append(JsonNode node, StringBuilder out) {
        String separator = "";
        if (node.isObject()) {
            out.append('{');
            for (Map.Entry<String, JsonNode> member : node.propertyStream()
                    .sorted(Map.Entry.comparingByKey(Unicode::compare))
                    .toList()) {
                appendString(member.getKey(), out.append(separator));
                append(member.getValue(), out.append(':'));
                separator = ",";
            }
            out.append('}');
        } else if (node.isArray()) {
            out.append('[');
            for (JsonNode element : node) {
                append(element, out.append(separator));
                separator = ",";
            }
            out.append(']');
        } else if (node.isTextual()) {
            appendString(node.textValue(), out);
        } else if (node.isFloatingPointNumber()) {
            out.append(spell(node.doubleValue()));
        } else if (node.isIntegralNumber() || node.isBoolean() || node.isNull()) {
            out.append(node.asText());
        } else {
            throw new IllegalArgumentException("not a JSON value: " + node.getNodeType());
        }
    }

    private static void appendString(String text, StringBuilder out) {
        if (!Unicode.isWellFormed(text)) {
            throw new MalformedJsonException("the JSON has a string with a lone surrogate");
        }
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char unit = text.charAt(i);
            int shortEscape = unit > '"' && unit != '\\' ? -1 : "\"\\\b\f\n\r\t".indexOf(unit);
            if (shortEscape >= 0) {
                out.append('\\').append("\"\\bfnrt".charAt(shortEscape));
            } else if (unit < ' ') {
                out.append("\\u").append(HexFormat.of().toHexDigits(unit));
            } else {
                out.append(unit);
            }
        }
        out.append('"');
    }

    /** As Python's {@code repr} does: {@code -90.0}, {@code 0.0001}, {@code 1e-05}, {@code 1.5e+16}. */
    private static String spell(double value) {
        if (!Double.isFinite(value)) {
            throw new MalformedJsonException("the JSON has a number that is not finite");
        }
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        BigDecimal shortest = shortestDecimal(Math.abs(value));
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return sign + shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
        }
        return sign
                + shortest.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    private static BigDecimal shortestDecimal(double value) {
        // Double.toString gives the shortest digits only from JDK 19 on; Jackson carries the same algorithm.
        BigDecimal digits = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
        // That algorithm prefers two digits to one, which shows in the smallest numbers: 4.9e-324 for 5e-324.
        BigDecimal oneDigit = digits.round(new MathContext(1));
        return Double.parseDouble(oneDigit.toString()) == value ? oneDigit : digits;
    }
}

package dev.postern.cli.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.text.Unicode;
import dev.postern.spec.value.Digest;
import java.text.Normalizer;
import java.util.Locale;

/** A document's names and prose, made fit for ids and for a model to read. */
final class Words {
    private static final int MAX_ID = 64;

    private Words() {}

    /** {@code repoGetRawFile} and {@code repo/get_raw_file} give {@code repo-get-raw-file}. It is empty if the name has no Latin letter or digit. */
    static String kebab(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s\\b|s[A-Z])[a-z])", "-")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
    }

    /** A name that is too long ends in a digest of itself, so that it stays the same in every import. */
    static String id(String name, String fallback) {
        String id = kebab(name).replaceFirst("^(?=[0-9])", "n");
        return id.isEmpty() ? fallback : id.length() <= MAX_ID ? id : marked(id, id);
    }

    static String marked(String id, String distinction) {
        return id.substring(0, Math.min(id.length(), MAX_ID - 7)).replaceFirst("-$", "") + "-"
                + Digest.of(distinction.getBytes(UTF_8)).hex().substring(0, 6);
    }

    /** Without hidden characters, comments and the commonest HTML tags, and cut to a length. */
    static String prose(JsonNode value, int max) {
        String given = value.isValueNode() && !value.isNull() ? value.asText() : "";
        String text = Unicode.visible(given.substring(0, Math.min(given.length(), 8 * max)))
                .replaceAll("(?s)<!--.*?(-->|$)|</?(?:p|a|b|i|em|br|strong|code|span|div|ul|li)(?: [^<>]*+)?/?>", "")
                .replaceAll("\n{3,}", "\n\n")
                .strip();
        return Unicode.length(text) <= max
                ? text
                : text.substring(0, text.offsetByCodePoints(0, max - 1)).stripTrailing() + "…";
    }

    static String line(JsonNode value, int max) {
        return Normalizer.normalize(prose(value, max).replaceAll("\\s+", " "), Normalizer.Form.NFC);
    }

    static boolean isPlain(String text) {
        return Unicode.visible(text).equals(text);
    }
}

package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import io.quarkus.qute.Engine;
import io.quarkus.qute.Mapper;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills the Admin's templates from JSON. Every value is escaped; no template can ask for raw markup of its data. */
@Singleton
final class PageRenderer {
    static final String HTML = "text/html;charset=UTF-8";

    private final Engine engine;
    private final JsonNode words;

    PageRenderer(Engine engine) throws IOException {
        this.engine = engine;
        try (InputStream file =
                Thread.currentThread().getContextClassLoader().getResourceAsStream("admin-words.json")) {
            this.words = StrictJson.parse(Objects.requireNonNull(file).readAllBytes());
        }
    }

    /** {@code done} in the data, if any, names the sentence that reports what has just happened. */
    String render(String template, String locale, ObjectNode data) {
        ObjectNode translated = wordsIn(locale);
        // The navigation is in the Team's language even on a page that is not.
        data.set("navigation", wordsIn(data.path("team_language").asText(locale)));
        data.put("lang", locale).put("dir", locale.equals("ar") ? "rtl" : "ltr").set("words", translated);
        if (data.get("closed") instanceof ObjectNode closed) {
            closed.set("text", translated.get("done_" + closed.required("word").asText()));
        }
        data.set("notice", translated.get("done_" + data.path("done").asText()));
        return engine.getTemplate("admin/" + template + ".html").render(new View(data));
    }

    private ObjectNode wordsIn(String locale) {
        return words.path("en").<ObjectNode>deepCopy().setAll((ObjectNode) words.path(locale));
    }

    /** Each locale, with its own name for itself. */
    ArrayNode languages() {
        ArrayNode languages = StrictJson.array();
        words.forEachEntry(
                (locale, texts) -> languages.addObject().put("locale", locale).set("name", texts.path("language")));
        return languages;
    }

    /** An object as Qute reads it, without reflection. A member that is absent is null. */
    private record View(JsonNode object) implements Mapper {
        @Override
        public @Nullable Object get(String member) {
            return unwrap(object.path(member));
        }

        private static @Nullable Object unwrap(JsonNode value) {
            return switch (value.getNodeType()) {
                case OBJECT -> new View(value);
                case ARRAY -> value.valueStream().map(View::unwrap).toList();
                case BOOLEAN -> value.booleanValue();
                case NUMBER -> value.numberValue();
                default -> value.textValue();
            };
        }
    }
}

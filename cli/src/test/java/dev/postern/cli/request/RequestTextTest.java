package dev.postern.cli.request;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.FileView;
import dev.postern.api.RequestView;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RequestTextTest {
    @ParameterizedTest
    @ValueSource(ints = {0x7f, 0x9b, 0xa0, 0xad, 0x200b, 0x202e, 0x2066, 0x3164, 0xd800, 0xfe0f, 0xe0041, 0xe0100})
    void details_unseenCharacter_isSpelledOutAndKeepsItsMeaning(int character) {
        String text = "a" + Character.toString(character) + "z";
        RequestView request =
                asking(StrictJson.object().put(text, text)).withFile(new FileView("", text, "text/plain", 1L, ""));

        List<String> lines = RequestText.details(request);

        assertThat(lines).allMatch(line -> line.matches("[ -~]*"));
        String spelled = Character.toString(character)
                .chars()
                .mapToObj(unit -> "\\u%04x".formatted(unit))
                .collect(joining("", "\"a", "z\""));
        assertThat(lines.get(1)).endsWith(spelled + " : " + spelled);
        assertThat(lines.get(3)).startsWith("File").endsWith(spelled);
    }

    @Test
    void details_longInput_isShownWhole() {
        RequestView request = asking(StrictJson.object().put("body", "é 🚀 日本\n".repeat(20_000) + "end"));

        List<String> lines = RequestText.details(request);

        assertThat(lines.stream().filter(line -> line.endsWith("é 🚀 日本"))).hasSize(20_000);
        assertThat(lines).anyMatch(line -> line.endsWith("| end\""));
    }

    static RequestView asking(JsonNode input) {
        return RequestView.of("", "", "notes", "add", "en", "confirmation", "Allow?", "Add.", input, "", "");
    }
}

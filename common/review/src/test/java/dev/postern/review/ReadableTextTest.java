package dev.postern.review;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.api.HttpRequestView;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadableTextTest {
    @Test
    void json_lineBreak_isShownAsOne_andAnEscapedBackslashIsNot() {
        assertThat(ReadableText.json(TextNode.valueOf("one\n\"to\": \"x\" C:\\new")))
                .isEqualTo("\"one\n    | \\\"to\\\": \\\"x\\\" C:\\\\new\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json                  | {"a":"b"}                    | {"a":"b"}
            application/json                  | {"a":1,"a":2}                |
            application/json                  | {"a":0.10000000000000000009} |
            application/x-www-form-urlencoded | a%5Bb%5D=c+d                 | {"a[b]":"c d"}
            application/x-www-form-urlencoded | a=1&a=2                      |
            """)
    void fields_areShownOnlyIfNothingWouldBeLost(String type, String body, String expected) {
        HttpRequestView request = HttpRequestView.of(
                        "POST", "https://api.example.com/", List.of("Content-Type: " + type), (long) body.length())
                .withBody(body);

        assertThat(ReadableText.fields(request).map(JsonNode::toString).orElse(null))
                .isEqualTo(expected);
    }
}

package dev.postern.cli.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepliesTest {
    private static final String URL = "https://api.example.com/a";
    private static final String CALL = "{\"method\":\"GET\",\"url\":\"" + URL + "\"";

    private final Path file;

    RepliesTest(@TempDir Path directory) {
        file = directory.resolve("replies.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "status":204                           | {"status":204,"headers":[],"body":""}
            "json":[1]                             | {"status":200,"headers":[["content-type","application/json"]],"body":"WzFd"}
            "body":"é","headers":{"ETag":"7"}      | {"status":200,"headers":[["etag","7"]],"body":"w6k="}
            "error":"failed"                       | {"error":"failed"}
            "headers":{"Content-Encoding":"br"},"body":"x" | {"error":"failed"}
            """)
    void next_fileSavedOnWindows_givesTheReplyFrame(String members, String frame) throws IOException {
        assertThat(read("\uFEFF[\r\n" + CALL + "," + members + "}\r\n]")
                        .next("GET", URL)
                        .reply())
                .hasToString(frame);
    }

    @Test
    void next_sameCall_goesInOrderAndRepeatsTheLast() throws IOException {
        Replies replies = read("[" + CALL + ",\"status\":503}," + CALL + "}]");

        assertThat(Stream.generate(() -> replies.next("GET", URL).status().orElseThrow())
                        .limit(3))
                .containsExactly(503, 200, 200);
        assertThat(replies.next("POST", URL).reason()).contains("--replies", "\"method\":\"POST\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CALL}                                   | must be an array
            [CALL},]                                | line 1
            [CALL},CALL,"staus":200}]               | reply 2: the object has an unknown member
            [CALL,"status":"200"}]                  | reply 1: "status"
            [CALL,"body":"","json":1}]              | only one of
            [CALL,"error":"answered"}]              | "error" must be
            [CALL,"headers":{"age":1}}]             | "headers"
            [{"method":"get","url":"https://a.b"}]  | "method"
            [{"method":"GET","url":"/a"}]           | "url"
            """)
    void read_mistake_namesTheFileAndTheRule(String content, String rule) {
        assertThatThrownBy(() -> read(content.replace("CALL", CALL))).hasMessageContainingAll("replies.json", rule);
    }

    private Replies read(String content) throws IOException {
        return Replies.read(Files.writeString(file, content));
    }
}

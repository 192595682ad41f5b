package dev.postern.e2e.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.postern.local.Installation;
import dev.postern.local.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the fuzz targets in working order, and replays every input with which one has found a fault. */
class ParsersTest {
    static List<Parser> parsers() {
        return Parser.all();
    }

    @ParameterizedTest
    @MethodSource("parsers")
    void sample_isAccepted(Parser parser) {
        assertThat(parser.samples())
                .isNotEmpty()
                .allSatisfy(sample ->
                        assertThatCode(() -> parser.parse().accept(sample)).doesNotThrowAnyException());
    }

    @ParameterizedTest
    @MethodSource("parsers")
    void finding_isAcceptedOrRefusedByName(Parser parser) throws IOException {
        for (Path finding :
                PrivateFiles.list(Installation.current().root().resolve("e2e/src/test/resources/fuzz/findings"))) {
            assertThatCode(() -> parser.endure(Files.readAllBytes(finding)))
                    .as("%s", finding.getFileName())
                    .doesNotThrowAnyException();
        }
    }
}

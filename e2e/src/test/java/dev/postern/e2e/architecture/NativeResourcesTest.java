package dev.postern.e2e.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A native executable holds only the resources that are named for it, and building one takes too long to find that out. */
class NativeResourcesTest {
    @ParameterizedTest
    @ValueSource(strings = {"builder", "sandbox", "spec"})
    void everyResourceOfALibrary_isNamedForNativeImages(String module) throws IOException {
        Path resources = Installation.current().root().resolve("common/" + module + "/src/main/resources");
        List<String> patterns = StrictJson.parse(Files.readAllBytes(resources.resolve(
                        "META-INF/native-image/dev.postern/postern-" + module + "/resource-config.json")))
                .findValuesAsText("pattern");
        try (Stream<Path> files = Files.walk(resources)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> resources.relativize(file).toString())
                            .filter(name -> !name.matches("META-INF/.*|.*__pycache__.*")))
                    .isNotEmpty()
                    .allMatch(name -> patterns.stream().anyMatch(name::matches));
        }
    }
}

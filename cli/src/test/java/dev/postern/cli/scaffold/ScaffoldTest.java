package dev.postern.cli.scaffold;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.source.SourcePackage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScaffoldTest {
    private final Path directory;

    ScaffoldTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @Test
    void write_besideOtherFiles_givesAWholePackage() throws Exception {
        Files.writeString(directory.resolve("README.md"), "mine");

        assertThat(new Scaffold("notes").write(directory))
                .isEqualTo(SourcePackage.collect(directory).paths());
        assertThat(directory.resolve("README.md")).hasContent("mine");
    }

    @Test
    void write_commentedStoredInput_isValidOnceUncommented() throws Exception {
        new Scaffold("notes").write(directory);
        String manifest = Files.readString(directory.resolve("shimpz.toml"))
                .replace("allowed_hosts = []", "allowed_hosts = [\"api.example.com\"]")
                .replaceAll("(?m)^# (?=[\\[a-z])", "");

        assertThat(ManifestParser.parse(manifest.getBytes(StandardCharsets.UTF_8))
                        .storedInput("api-key"))
                .isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shimpz.toml", "pyproject.toml", "icon.png", "tests"})
    void write_fileInTheWay_writesNothing(String name) throws Exception {
        Path mine = Files.writeString(directory.resolve(name), "mine");

        assertThatThrownBy(() -> new Scaffold("notes").write(directory)).hasMessageContaining(mine.toString());
        assertThat(mine).hasContent("mine");
        try (Stream<Path> entries = Files.list(directory)) {
            assertThat(entries).containsExactly(mine);
        }
    }

    @ParameterizedTest
    @CsvSource({"notes, notes", "work/My Notes/, my-notes", "_old_notes.v2, old-notes-v2", "notes/actions/.., notes"})
    void idFor_isTheNameInLowercaseWords(String path, String id) {
        assertThat(Arguments.idFor(Path.of(path))).isEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2026-notes", "postgres", "notes-notes-notes-notes-notes-notes-notes"})
    void id_thatNoManifestMayHave_pointsToTheOption(String id) {
        assertThatThrownBy(() -> new Scaffold(id))
                .isInstanceOf(CommandException.class)
                .hasMessageContaining("--id");
    }

    @Test
    void icon_decodesToTwoColours_andDiffersById() throws Exception {
        BufferedImage icon = ImageIO.read(new ByteArrayInputStream(Identicon.png("notes")));

        assertThat(Arrays.stream(icon.getRGB(0, 0, 1024, 1024, null, 0, 1024))
                        .distinct()
                        .count())
                .isEqualTo(2);
        assertThat(Identicon.png("notes")).isNotEqualTo(Identicon.png("tasks"));
    }
}

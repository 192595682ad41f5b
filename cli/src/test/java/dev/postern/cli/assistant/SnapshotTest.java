package dev.postern.cli.assistant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.api.AssistantView;
import dev.postern.api.ReviewView;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.value.Digest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotTest {
    private final Path file;

    SnapshotTest(@TempDir Path directory) {
        file = directory.resolve("notes.tar");
    }

    @Test
    void write_overASnapshot_replacesIt() throws Exception {
        new Snapshot(file).write(artifact("3.11"));
        new Snapshot(file).write(artifact("3.14"));

        assertThat(new Snapshot(file).read().digest())
                .isEqualTo(artifact("3.14").digest());
    }

    @Test
    void otherFile_isNeitherReadNorReplaced() throws Exception {
        byte[] whole = artifact("3.14").bytes();
        for (byte[] content : List.of(
                new byte[0],
                "[shimpz]\n".getBytes(UTF_8),
                Arrays.copyOf(whole, whole.length / 2),
                RootArchive.write(Map.of("shimpz.toml", new byte[1])))) {
            Files.write(file, content);

            assertThatThrownBy(new Snapshot(file)::read).hasMessageContaining("not a whole snapshot");
            assertThatThrownBy(() -> new Snapshot(file).write(artifact("3.14"))).hasMessageContaining("--output");
            assertThat(file).hasBinaryContent(content);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "3.11, linux/amd64, the Space built for Python 3.11 on linux/amd64",
        "3.14, linux/arm64, the Space built for Python 3.14 on linux/arm64",
        "3.14, linux/amd64, or was altered"
    })
    void difference_otherDigest_namesTheCause(String python, String platform, String cause) {
        assertThat(InstallAssistantCommand.difference(
                        artifact("3.14"),
                        ReviewView.of(
                                "other",
                                new AssistantView("a", "1.0.0", "A", "", "", "", "", List.of()),
                                List.of(),
                                List.of(),
                                List.of(),
                                List.of(),
                                python,
                                platform,
                                "",
                                List.of())))
                .hasValueSatisfying(warning -> assertThat(warning).contains(cause));
    }

    private static Artifact artifact(String python) {
        byte[] part = {1};
        byte[] build = new BuildInfo(python, "linux/amd64", Digest.of(part), List.of()).toBytes();
        return Artifact.of(
                Map.of(Layout.MANIFEST, part, Layout.CONTRACT, part, Layout.PACK, part, Layout.BUILD_INFO, build));
    }
}

package dev.postern.cli.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.crypto.Envelope;
import dev.postern.crypto.KeyRing;
import dev.postern.local.Home;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalKeysTest {
    private final Home home;
    private final Path controller;
    private final Path credential;

    LocalKeysTest(@TempDir Path directory) throws IOException {
        home = new Home(directory);
        controller = PrivateFiles.write(home.keysFile(Service.CONTROLLER), KeyRing.generate());
        credential = PrivateFiles.write(home.keysFile(Service.CREDENTIAL), KeyRing.generate());
    }

    @Test
    void activateNewKey_keepsTheOldKey_andGivesEachFileItsOwnNewOne() throws IOException {
        Envelope old = ring(credential).seal("value".getBytes(UTF_8), StrictJson::array);

        String id = activate();

        assertThat(ring(credential).open(old, StrictJson::array))
                .asString(UTF_8)
                .isEqualTo("value");
        assertThat(List.of(ring(controller), ring(credential)))
                .extracting(KeyRing::activeId)
                .containsOnly(id);
        assertThat(credential)
                .content()
                .doesNotContain(StrictJson.parse(Files.readAllBytes(controller))
                        .at("/keys/" + id)
                        .asText());
        assertThat(Files.getPosixFilePermissions(credential)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void activateNewKey_afterStoppingBetweenTheFiles_completesTheSameRotation() throws IOException {
        Path away = Files.move(credential, home.directory().resolve("away"));
        assertThatThrownBy(this::activate).isInstanceOf(NoSuchFileException.class);
        assertThat(credential).doesNotExist();
        String first = Files.readString(controller);
        Files.move(away, credential);

        String id = activate();

        assertThat(controller).hasContent(first);
        assertThat(ring(controller).activeId()).isEqualTo(id);
        assertThat(ring(credential).activeId()).isEqualTo(id);
    }

    @Test
    void activateNewKey_damagedFile_isLeftAlone() throws IOException {
        Files.writeString(controller, "{\"active\":\"k1\",\"keys\":{}}");

        assertThatThrownBy(this::activate).hasMessageContaining(controller.toString());
        assertThat(controller).hasContent("{\"active\":\"k1\",\"keys\":{}}");
    }

    @Test
    void activateNewKey_linkedFile_changesItsTarget() throws IOException {
        Path target = Files.move(credential, home.directory().resolve("elsewhere"));
        Files.createSymbolicLink(credential, target);

        String id = activate();

        assertThat(ring(target).activeId()).isEqualTo(id);
        assertThat(credential).isSymbolicLink();
    }

    @Test
    void finish_namesOnlyKeysThatSealNothing_andLetsTheNextRotationBegin() throws IOException {
        String id = activate();
        try (LocalKeys keys = new LocalKeys(home)) {
            assertThat(keys.finish(new Usage(ResealingTest.report(id, "k1"))))
                    .containsEntry(Service.CONTROLLER, List.of("k1"))
                    .containsEntry(Service.CREDENTIAL, List.of());
        }

        assertThat(activate()).isNotEqualTo(id);
    }

    @Test
    void finish_serviceStillSealsWithTheOldKey_leavesTheRotationUnfinished() throws IOException {
        activate();
        try (LocalKeys keys = new LocalKeys(home)) {
            assertThatThrownBy(() -> keys.finish(new Usage(ResealingTest.report("k1", "k1"))))
                    .hasMessageContaining("Keep every key");
            assertThat(keys.isUnfinished()).isTrue();
        }
    }

    @Test
    void drop_theActiveKey_isRefused() throws IOException {
        String before = Files.readString(controller);

        assertThatThrownBy(() -> new KeyFile(controller, Optional.empty()).drop(List.of("k1")))
                .hasMessageContaining("active");
        assertThat(controller).hasContent(before);
    }

    private String activate() throws IOException {
        try (LocalKeys keys = new LocalKeys(home)) {
            return keys.activateNewKey();
        }
    }

    private static KeyRing ring(Path file) throws IOException {
        return KeyRing.parse(Files.readAllBytes(file));
    }
}

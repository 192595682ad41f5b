package dev.postern.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogRotationTest {
    private static final int LIMIT = 1_000;
    private static final String FILLER = ".".repeat(LIMIT);

    private final List<String> reports = new ArrayList<>();
    private final Home home;
    private final LogRotation rotation;

    LogRotationTest(@TempDir Path directory) throws IOException {
        home = new Home(directory);
        home.claim();
        rotation = new LogRotation(home, LIMIT, reports::add);
    }

    @Test
    void log_thatItsWriterKeepsOpen_isRotatedAndThreeOlderOnesStay() throws IOException {
        Path log = PrivateFiles.touch(home.log("egress"));
        try (OutputStream writer = Files.newOutputStream(log, APPEND)) {
            for (int round = 1; round <= 5; round++) {
                writer.write((round + FILLER).getBytes(UTF_8));
                rotation.rotateFullFiles();
            }
            writer.write("short".getBytes(UTF_8));
            rotation.rotateFullFiles();
        }

        assertThat(log).hasContent("short");
        assertThat(older(log, 1)).hasContent(5 + FILLER);
        assertThat(older(log, 3)).hasContent(3 + FILLER);
        assertThat(PrivateFiles.list(home.logs()))
                .hasSize(4)
                .allSatisfy(file -> assertThat(Files.getPosixFilePermissions(file))
                        .isEqualTo(PosixFilePermissions.fromString("rw-------")));
    }

    @Test
    void auditFile_keepsARecordThatIsWrittenBeforeItsWriterNoticesTheRotation() throws IOException {
        Path audit = Files.writeString(home.audit("egress"), FILLER);
        try (OutputStream writer = Files.newOutputStream(audit, APPEND)) {
            rotation.rotateFullFiles();
            writer.write("late".getBytes(UTF_8));
        }

        assertThat(audit).isEmptyFile();
        assertThat(older(audit, 1)).hasContent(FILLER + "late");
    }

    @Test
    void oldestAuditFile_isRemovedOnlyWithAReportAndARecord() throws IOException {
        Path audit = home.audit("egress");
        for (int round = 1; round <= 10; round++) {
            assertThat(reports).isEmpty();
            Files.writeString(audit, round + FILLER);
            rotation.rotateFullFiles();
        }

        assertThat(PrivateFiles.list(home.logs())).hasSize(10);
        assertThat(older(audit, 9)).hasContent(2 + FILLER);
        assertThat(reports)
                .containsExactly(
                        StrictJson.parse(Files.readAllBytes(audit)).path("msg").asText())
                .allMatch(report -> report.startsWith("removed egress.audit.jsonl.9"));
    }

    @Test
    void fileThatCannotBeRotated_isKeptAndReportedOnce_andOthersAreStillRotated() throws IOException {
        Path stuck = Files.writeString(home.log("egress"), FILLER);
        for (int number = 1; number <= 3; number++) {
            Files.createDirectories(older(stuck, number).resolve("in the way"));
        }
        Path other = Files.writeString(home.log("contract"), FILLER);

        rotation.rotateFullFiles();
        rotation.rotateFullFiles();

        assertThat(stuck).hasContent(FILLER);
        assertThat(other).isEmptyFile();
        assertThat(reports).singleElement().asString().startsWith(stuck + " cannot be rotated");
    }

    private static Path older(Path file, int number) {
        return Path.of(file + "." + number);
    }
}

package dev.postern.service.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RotatableFileTest {
    @Test
    void write_afterARename_goesToTheFileThatHasThePathNow(@TempDir Path directory) throws IOException {
        Path path = Files.writeString(directory.resolve("audit"), "a");
        try (OutputStream file = new RotatableFile(path)) {
            file.write('b');
            Files.move(path, directory.resolve("replaced"));
            Files.writeString(path, "c");
            file.write('d');
            Files.move(path, directory.resolve("not replaced"));
            file.write('e');
        }

        assertThat(directory.resolve("replaced")).hasContent("ab");
        assertThat(directory.resolve("not replaced")).hasContent("cd");
        assertThat(path).hasContent("e");
    }
}

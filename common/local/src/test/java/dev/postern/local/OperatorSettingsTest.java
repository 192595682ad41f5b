package dev.postern.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorSettingsTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"postern.egress.ca-files=/é.pem", "\uFEFFpostern.egress.ca-files = /é.pem \r\n# ours\r\n"})
    void read_asEditorsSaveIt_isTheSame(String text) throws IOException {
        assertThat(read(text)).isEqualTo(Map.of("postern.egress.ca-files", "/é.pem"));
    }

    @Test
    void read_misspelledGroup_namesTheKeyAndNotTheValue() {
        assertThatThrownBy(() -> read("postern.egres.proxy=hunter2"))
                .hasMessageContaining("postern.egres.proxy")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void write_settingThatTheSpaceOwns_isRefused() throws IOException {
        Home home = new Home(directory);
        SpaceSecrets.generateMissing(home);
        Ports ports = new Ports(0);
        ServiceSettings settings = new ServiceSettings(home, ports, List.of(), read("quarkus.http.host=0.0.0.0"));

        assertThatThrownBy(() -> settings.write(Service.EGRESS, "egress", ports, Map.of()))
                .hasMessageContaining("sets quarkus.http.host itself");
    }

    private Map<String, String> read(String text) throws IOException {
        return OperatorSettings.read(Files.writeString(directory.resolve("postern.properties"), text));
    }
}

package dev.postern.e2e.deployment;

import static dev.postern.e2e.deployment.Rendered.texts;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What docker-compose.yml promises, checked on the model that Compose makes of it. No engine is needed. */
class ComposeFileTest {
    private static final Path ROOT = Installation.current().root();

    private static JsonNode model;

    @BeforeAll
    static void validate(@TempDir Path scratch) throws Exception {
        model = StrictJson.parse(Tools.run(
                scratch,
                "docker-compose",
                "--file=" + ROOT.resolve("docker-compose.yml"),
                "--env-file=/dev/null",
                "--profile=*",
                "config",
                "--format=json"));
    }

    @Test
    void onlyThePublicPort_isPublished() {
        assertThat(model.path("services").properties())
                .flatMap(service -> service.getValue()
                        .path("ports")
                        .valueStream()
                        .map(port ->
                                service.getKey() + " " + port.path("published").asText() + ":" + port.path("target"))
                        .toList())
                .containsExactly("controller-svc 8080:8080");
    }

    @Test
    void noContainer_isPrivileged() {
        assertThat(model.path("services")).isNotEmpty().allSatisfy(service -> {
            assertThat(service.fieldNames())
                    .toIterable()
                    .doesNotContain("privileged", "cap_add", "devices", "pid", "ipc", "userns_mode", "use_api_socket");
            assertThat(service.path("network_mode").asText("none")).isEqualTo("none");
            assertThat(service.path("read_only").asBoolean()).isTrue();
            assertThat(texts(service.path("cap_drop"))).containsExactly("ALL");
            assertThat(texts(service.path("security_opt")))
                    .contains("no-new-privileges:true")
                    .noneMatch(option -> option.contains("unconfined"));
        });
    }

    @Test
    void hostFiles_areTheCheckoutsAndReadOnly_soNoSocketIsMounted() {
        assertThat(model.path("services"))
                .flatMap(service -> service.path("volumes").valueStream().toList())
                .filteredOn(volume -> volume.path("type").asText().equals("bind"))
                .isNotEmpty()
                .allSatisfy(volume -> {
                    assertThat(Path.of(volume.path("source").asText())).startsWithRaw(ROOT.resolve("compose"));
                    assertThat(volume.path("read_only").asBoolean()).isTrue();
                });
        assertThat(model.toString()).doesNotContain(".sock");
    }

    @Test
    void onlyThreeServices_haveAWayOut() {
        List<String> open = model.path("networks")
                .propertyStream()
                .filter(network -> !network.getValue().path("internal").asBoolean())
                .filter(network -> network.getValue()
                        .at("/driver_opts/com.docker.network.bridge.enable_ip_masquerade")
                        .asBoolean(true))
                .map(Map.Entry::getKey)
                .toList();

        assertThat(model.path("services").properties())
                .filteredOn(service -> open.stream().anyMatch(service.getValue().path("networks")::has))
                .map(Map.Entry::getKey)
                .containsExactlyInAnyOrder("contract-svc", "egress-svc", "credential-svc");
    }
}

package dev.postern.e2e.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Hostile Actions, run by the packaged controller. Each must leave the next call unharmed. */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConfinementTest {
    private final Space space;
    private final RawAssistant raw;

    ConfinementTest(Space space) {
        this.space = space;
        this.raw = RawAssistant.install(space);
    }

    @AfterEach
    void nextCall_isUnharmed() {
        assertThat(raw.run("result(repr([fetch()['status'], os.listdir('/tmp')]))")
                        .<String>path("result.text"))
                .isEqualTo("[200, []]");
    }

    @Test
    void forking500Times_isStoppedAtTheLimit() {
        Response response = raw.run("""
                children = 0
                for _ in range(500):
                    try:
                        if os.fork() == 0:
                            time.sleep(60)
                            os._exit(0)
                        children += 1
                    except OSError:
                        pass
                result(str(children))""");

        assertThat(Integer.parseInt(response.path("result.text"))).isBetween(1, 63);
    }

    @Test
    void allocating2GiB_fails() {
        Response response = raw.run("""
                try:
                    result(str(len(b'x' * 2**31)))
                except MemoryError:
                    result('MemoryError')""");

        assertThat(response.<String>path("result.text")).isEqualTo("MemoryError");
    }

    @Test
    void posternHome_andTheControllersEnvironment_areOutOfSight() {
        Response response = raw.run("result(repr([os.path.exists('%s'), os.path.exists('%s'), sorted(os.environ)]))"
                .formatted(space.home().directory(), space.home().operatorTokenFile()));

        assertThat(response.<String>path("result.text"))
                .startsWith("[False, False, [")
                .contains("SHIMPZ_TEAM_ID")
                .doesNotContain("POSTERN", "QUARKUS", "HOME");
    }

    @Test
    void action_runsWithNoProcAtAll_soAContainersMaskedOneIsNoObstacle() {
        assertThat(raw.run("result(repr(os.path.exists('/proc')))").<String>path("result.text"))
                .isEqualTo("False");
    }

    @Test
    void controller_whereAppArmorForbidsUserNamespaces_refusesToStartAndNamesTheRemedy(@TempDir Path directory)
            throws IOException {
        Path denied = Files.writeString(
                directory.resolve("bwrap"),
                "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
        // As root the sandbox starts it as an unprivileged user.
        for (Path path : List.of(directory, denied)) {
            Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
        }

        assertThat(space.failToStart(Service.CONTROLLER, Map.of("postern.sandbox.bubblewrap", denied.toString())))
                .contains("apparmor_parser")
                .doesNotContain("Listening");
    }

    @Test
    void artifact_isReadOnly_andTmpIsNot() {
        Response response = raw.run("""
                open('/tmp/left-behind', 'w').close()
                try:
                    open('/opt/shimpz/lib/takeover.py', 'a')
                except OSError:
                    result('refused')""");

        assertThat(response.<String>path("result.text")).isEqualTo("refused");
    }

    @Test
    void provider_isUnreachableExceptThroughFetch() {
        int connections = space.provider().connections();

        Response response = raw.run("""
                import socket
                try:
                    socket.create_connection(('127.0.0.1', %d), 2)
                except OSError:
                    result('unreachable')""".formatted(space.provider().port()));

        assertThat(response.<String>path("result.text")).isEqualTo("unreachable");
        assertThat(space.provider().connections()).isEqualTo(connections);
    }
}

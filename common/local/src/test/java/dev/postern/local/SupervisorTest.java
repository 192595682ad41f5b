package dev.postern.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the next command says of a Space that is no longer running. */
class SupervisorTest {
    private static final Ports PORTS = new Ports(0);

    private final Home home;

    SupervisorTest(@TempDir Path directory) {
        home = new Home(directory);
    }

    @Test
    void stoppedWhileAProcessKeptDying_namesItAndItsLog() throws IOException {
        Outage outage = new Outage("egress-svc", "/logs/egress.log", 4, "exited with status 1", true);
        Supervisor.announce(home, PORTS, true, List.of(outage));
        Supervisor.announceEnd(home, Optional.empty());

        assertThat(Supervisor.lastFailures(home))
                .singleElement()
                .asString()
                .endsWith("egress-svc kept dying, and last exited with status 1. Its log is /logs/egress.log");
    }

    @Test
    void failedStart_isRememberedUntilTheNextOne() throws IOException {
        Supervisor.become(home, PORTS).close();
        Supervisor.announceEnd(home, Optional.of(new SpaceException("egress-svc did not start\n  a line of its log")));
        assertThat(Supervisor.lastFailures(home)).containsExactly("The last start failed: egress-svc did not start");

        Supervisor.become(home, PORTS).close();
        Supervisor.announceEnd(home, Optional.empty());
        assertThat(Supervisor.lastFailures(home)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"pid\":7,\"port_offset\":0,\"ready\":true}", "{\"pid\""})
    void recordOfAnEarlierReleaseOrDamaged_tellsOfNoFailure(String record) throws IOException {
        Files.writeString(home.runRecord(), record);

        assertThat(Supervisor.lastFailures(home)).isEmpty();
    }
}

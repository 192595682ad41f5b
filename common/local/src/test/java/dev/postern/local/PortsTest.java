package dev.postern.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortsTest {
    @Test
    void internalPortThatIsTaken_movesThemAll_butNotThoseThatOthersAreGiven() throws IOException {
        Ports asked = Ports.free();
        assertThat(asked.avoidingOthers()).isEqualTo(asked);
        try (ServerSocket taken = new ServerSocket(asked.database(), 1, InetAddress.getLoopbackAddress())) {
            Ports moved = asked.avoidingOthers();
            assertThat(moved.all()).doesNotContain(taken.getLocalPort());
            assertThat(moved.url(Service.CONTROLLER)).isEqualTo(asked.url(Service.CONTROLLER));
            assertThat(moved.tenantDatabases()).isEqualTo(asked.tenantDatabases());
        }
    }

    @Test
    void offsetOfAThousand_leavesTheDefaultApiPortFree() {
        assertThat(new Ports(1000).avoidingOthers().all()).contains(9080).doesNotContain(8080);
    }

    @Test
    void lostRace_isToldWithoutTheStackTrace(@TempDir Path directory) throws IOException {
        Child child = Child.start(
                "egress-svc",
                List.of("echo", "java.net.BindException: Address already in use"),
                directory,
                Map.of(),
                directory.resolve("log"));
        assertThatThrownBy(() -> child.awaitReady(() -> false))
                .hasMessageContaining("a port of egress-svc is in use")
                .hasMessageNotContaining("Exception");
    }
}

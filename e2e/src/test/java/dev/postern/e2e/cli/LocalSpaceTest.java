package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@UsesSpace
class LocalSpaceTest {
    private final Space space;

    LocalSpaceTest(Space space) {
        this.space = space;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SHOW fsync                                                         | on
            SHOW listen_addresses                                              | 127.0.0.1
            SELECT length(current_setting('unix_socket_directories'))          | 0
            SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules | scram-sha-256
            """)
    void database_isDurableAndClosed(String query, String expected) throws SQLException {
        try (Connection connection = space.database();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            assertThat(row.getString(1)).isEqualTo(expected);
        }
    }

    @Test
    void database_wrongPassword_isRefused() {
        assertThatThrownBy(() -> connect("postgres", "guess")).hasMessageContaining("authentication failed");
    }

    @Test
    void role_usesItsOwnSchemaAndNoOther() throws Exception {
        String password = Files.readString(secrets().resolve("postern_contract.password"));
        try (Connection connection = connect("postern_contract", password);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE postern_contract.trial (); DROP TABLE postern_contract.trial");
            for (String schema : List.of("postern_credential", "postern_controller", "public")) {
                assertThatThrownBy(() -> statement.execute("CREATE TABLE " + schema + ".trial ()"))
                        .hasMessageContaining("permission denied");
            }
        }
    }

    @Test
    void secrets_arePrivateAndInNoArgumentEnvironmentOrLog() throws IOException {
        assertThat(mode(space.home().directory())).isEqualTo("rwx------");
        StringBuilder visible = new StringBuilder(space.allLogs());
        for (Service service : Service.values()) {
            Path process = Path.of(
                    "/proc", Long.toString(space.process(service).process().pid()));
            visible.append(Files.readString(process.resolve("cmdline")));
            visible.append(Files.readString(process.resolve("environ")));
        }
        try (Stream<Path> files = Files.list(secrets())) {
            assertThat(files).isNotEmpty().allSatisfy(file -> {
                assertThat(mode(file)).isEqualTo("rw-------");
                assertThat(visible).doesNotContain(Files.readString(file));
            });
        }
    }

    @Test
    void start_serviceThatFails_showsTheCauseWithoutAStackTrace() {
        assertThatThrownBy(() -> space.startReplica(Service.EGRESS, Map.of("postern.egress.ca-files", "absent.pem")))
                .hasMessageContainingAll("egress-svc did not start", "postern.egress.ca-files")
                .hasMessageNotContaining("\tat ");
    }

    private Path secrets() {
        return space.home().operatorTokenFile().getParent();
    }

    private Connection connect(String role, String password) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + space.ports().database() + "/postern", role, password);
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}

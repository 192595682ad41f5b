package dev.postern.cli.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.cli.CommandException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteTest {
    static Site site(Map<String, String> options) {
        return new Site(
                options.getOrDefault("--name", "postern"),
                options.getOrDefault("--host", "postern.example.com"),
                options.getOrDefault("--registry", "postern"),
                ExternalDatabase.parse(
                        options.getOrDefault("--database", "postgresql://db/postern"),
                        List.of(options.getOrDefault("--database-network", "10.0.1.0/24")),
                        List.of()),
                Opening.parse(
                        "--api-server-network",
                        List.of("10.0.0.1"),
                        "--api-server-port",
                        options.getOrDefault("--api-server-port", "443")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --name             | my-space                | My_Space
            --name             | run                     | other-run
            --name             | builds                  | other-build
            --name             | kubes                   | kube-system
            --name             | a2                      | a"; DROP ROLE x
            --host             | localhost               | https://hunter2.example.com
            --host             | a.b-c.example           | 10.0.0.7
            --registry         | localhost:5000/a/b      | https://localhost:5000
            --registry         | ghcr.example/team       | ghcr.example/team/
            --database         | postgres://db:6432/My_1 | postgresql://me:hunter2@db/postern
            --database         | postgresql://[::1]/a    | postgresql://db/a?sslmode=disable
            --database         | postgresql://db:65535/a | postgresql://db:65536/a
            --database-network | 10.0.1.7                | db.example.com
            --database-network | 10.0.0.0/8              | 0.0.0.0/0
            --database-network | 10.0.1.128/25           | 10.0.1.128/24
            --database-network | fd00::/64               | 10.0.1.0/64
            --api-server-port  | 6443                    | https
            """)
    void option_besideOneThatPasses_isRefusedByNameAndNotRepeated(String option, String good, String bad) {
        Map<String, String> options = new HashMap<>(Map.of(option, good));
        site(options);
        options.put(option, bad);

        assertThatThrownBy(() -> site(options))
                .isInstanceOf(CommandException.class)
                .hasMessageContaining(option)
                .hasMessageNotContaining(bad);
    }

    @Test
    void database_withoutPortOrPrefix_getsTheDefaults() {
        ExternalDatabase database = ExternalDatabase.parse("postgres://db/a", List.of("10.0.1.7"), List.of());

        assertThat(database.url()).isEqualTo("postgresql://db:5432/a");
        assertThat(database.opening()).isEqualTo(new Opening(List.of("10.0.1.7/32"), 5432));
    }
}

package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.NotesService;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@UsesSpace
class ServiceCheckTest {
    private Cli cli;
    private NotesService notes;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        cli = new Cli(directory);
        notes = NotesService.start(directory);
    }

    @AfterEach
    void stop() {
        notes.close();
    }

    @Test
    void check_pythonService_passesEveryPoint() throws Exception {
        Cli.Run check = cli.run("service", "check", notes.url() + "/").expect(0);

        assertThat(check.out().lines().map(line -> line.replaceFirst("^pass +(\\S+) .*", "$1")))
                .containsExactly("metadata", "health", "form", "unknown-route", "bearer", "unlisted", "cors");
    }

    @ParameterizedTest
    @CsvSource({"CREDENTIAL, credential.rotate", "CONTROLLER, another port"})
    void check_ourOwnService_passes(Service service, String detail, Space space) throws Exception {
        Cli.Run check = cli.run("service", "check", space.discoveryUrl(service).toString());

        assertThat(check.expect(0).out().lines())
                .anyMatch(line -> line.contains(" bearer ") && line.contains(detail))
                .noneMatch(line -> line.contains("answered 400"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bad-metadata  | metadata      | tenants is not a manifest key
            unhealthy     | health        | answered 503
            chatty-health | health        | and nothing more
            bad-form      | form          | fields[0]
            no-404        | unknown-route | answered 500
            any-bearer    | bearer        | 200 to a wrong one
            401-for-403   | bearer        | 401 to no bearer
            missing-route | bearer        | credential.remove is listed
            unlisted      | unlisted      | credential.verify is not listed
            cors          | cors          | access-control-allow-origin
            """)
    void check_oneFault_failsThatPointAlone(String fault, String point, String detail) throws Exception {
        notes.behave(fault);

        JsonNode report = cli.run("service", "check", notes.url().toString(), "--json")
                .expect(1)
                .json();

        assertThat(report.path("passed").asBoolean(true)).isFalse();
        assertThat(report.path("points").valueStream())
                .filteredOn(each -> each.path("verdict").asText().equals("fail"))
                .isNotEmpty()
                .allSatisfy(each -> {
                    assertThat(each.path("point").asText()).isEqualTo(point);
                    assertThat(each.path("detail").asText()).contains(detail);
                });
        assertThat(notes.requests())
                .as("nothing that an unguarded Service could store")
                .noneMatch(request -> request.contains("principal_token") || request.contains("values"));
    }

    @Test
    void check_stoppedService_saysSo() throws Exception {
        notes.close();

        assertThat(cli.run("service", "check", notes.url().toString()).expect(1).err())
                .contains("Is the Service running?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shimpz.driver.toml | port = 7083 | port = 0 | fail  manifest +line \\d+: port must be.*
            src/main/resources/shimpz.credentials.json | account-id  | url      | fail  form +profiles.0.: fields.0.: "format" must be.*
            """)
    void check_file_passesUntilItHasAMistake(String file, String right, String wrong, String line) throws Exception {
        Path original = Cli.ROOT.resolve("credential-svc/" + file);
        String name = original.getFileName().toString();
        Files.writeString(
                cli.directory().resolve(name), Files.readString(original).replace(right, wrong));

        assertThat(cli.run("service", "check", original.toString()).expect(0).out())
                .startsWith("pass");
        assertThat(cli.run("service", "check", cli.directory().resolve(name).toString())
                        .expect(1)
                        .out()
                        .strip())
                .matches(line);
    }

    @Test
    void check_urlWithAUser_isWrongUsageAndSendsNothing() throws Exception {
        Cli.Run check = cli.run("service", "check", notes.url().toString().replace("//", "//ada:canary@"));

        assertThat(check.expect(2).err()).contains("no path or user").doesNotContain("canary");
        assertThat(notes.requests()).isEmpty();
    }
}

package dev.postern.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the command does with no Space running. */
class OfflineCommandsTest {
    private static final Fixture GREETER =
            Fixture.named("greeter", "api.example.com").action("greet", """
            from typing import TypedDict
            from shimpz import action

            class Greeting(TypedDict):
                text: str

            @action(description="Greet someone.", effect="read_only")
            async def run(name: str) -> Greeting:
                return {"text": name}
            """);

    private final Cli cli;

    OfflineCommandsTest(@TempDir Path directory) {
        cli = new Cli(directory);
    }

    @Test
    void check_relativeDirectory_showsTheReviewAndWarnsOnStandardError() throws Exception {
        GREETER.file("README.md", "").write(cli.directory().resolve("my project"));

        Cli.Run check = cli.run("assistant", "check", "my project").expect(0);

        assertThat(check.out())
                .contains("api.example.com", "greet  read_only", "sha256:")
                .doesNotContain("warning");
        assertThat(check.err()).contains("warning", "README.md").doesNotContain("SLF4J");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shimpz.toml      | version = "1.0.0" | version = "1.0"   | shimpz.toml:4      | version
            shimpz.toml      | allowed_hosts     | allowed_host      | shimpz.toml:1      | allowed_hosts
            shimpz.toml      | name = "Fixture"  | name = "Fixture   | shimpz.toml:5      | TOML
            actions/greet.py | -> Greeting:      | -> Greeting       | actions/greet.py:8 | expected ':'
            actions/greet.py | name: str         | name: dict        | actions/greet.py:  | TypedDict
            actions/greet.py | from typing       | from typo         | actions/greet.py:1 | typo
            """)
    void check_mistake_givesThePlaceAndTheFix(String file, String right, String wrong, String place, String hint)
            throws Exception {
        Path source = GREETER.write(cli.directory().resolve("project")).resolve(file);
        Files.writeString(source, Files.readString(source).replace(right, wrong));

        Cli.Run check = cli.run("assistant", "check", "project").expect(1);

        assertThat(check.err()).contains(place, hint).doesNotContain("Traceback");
        assertThat(check.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | https://api.github.com/repos/a/b/issues?page=2 | 0 | admitted: .*/repos/.owner./.repo./issues
            DELETE | https://api.github.com/repos/a/b/issues        | 1 | refused: no route.*Allowed
            GET    | https://api.github.com/repos/a/../issues       | 1 | refused: .*dot segment
            GET    | https://other.example.com/repos/a/b/issues     | 1 | refused: .*host
            """)
    void routeCheck_exitsByTheDecisionAndNamesTheRule(String method, String url, int status, String output)
            throws Exception {
        assertThat(cli.run("route", "check", Cli.GITHUB, method, url)
                        .expect(status)
                        .out())
                .containsPattern(output);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hunter2                                         | 2 | wrong-usage
            team create                                     | 2 | wrong-usage
            team create Hunter2                             | 2 | wrong-usage
            secret set acme github github-token hunter2     | 2 | wrong-usage
            invoke acme ../hunter2 list                     | 2 | wrong-usage
            invoke acme github list --input {"key":hunter2} | 2 | wrong-usage
            invoke acme github list --input {"key":1}       | 1 | space-not-running
            route check nowhere GET https://a.example.com   | 1 | file-error
            assistant check nowhere                         | 1 | assistant-rejected
            """)
    void failure_hasItsStatusAndOneDocument_andRepeatsNoValue(String line, int status, String code) throws Exception {
        Cli.Run run = cli.run((line + " --json").split(" ", -1)).expect(status);

        assertThat(run.json().path("code").asText()).isEqualTo(code);
        assertThat(run.out() + run.err()).doesNotContainIgnoringCase("hunter2");
    }

    @Test
    void doctor_withoutAnyTool_namesEachRemedyAndInstallsNothing() throws Exception {
        Path bin = Files.createDirectory(cli.directory().resolve("bin"));
        for (String tool : List.of("bash", "dirname", "readlink")) {
            Files.createSymbolicLink(bin.resolve(tool), Path.of("/usr/bin", tool));
        }
        Path installer = Files.writeString(bin.resolve("apt-get"), "#!/bin/sh\n: > installed\n");
        assertThat(installer.toFile().setExecutable(true)).isTrue();

        Cli.Run doctor = cli.with("PATH", bin.toString())
                .with("JAVA_HOME", "")
                .execute("", List.of(Cli.ROOT.resolve("postern").toString(), "doctor", "--json"))
                .expect(1);

        assertThat(doctor.json().path("ok").asBoolean(true)).isFalse();
        assertThat(doctor.out()).contains("install default-jdk-headless", "install maven", "install bubblewrap");
        assertThat(cli.directory().resolve("installed")).doesNotExist();
    }
}

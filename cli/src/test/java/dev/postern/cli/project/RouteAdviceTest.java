package dev.postern.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.local.Installation;
import dev.postern.spec.manifest.ManifestParser;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteAdviceTest {
    @ParameterizedTest
    @CsvSource({"api.github.com, POST, 0", "api.github.com, PUT, 1", "uploads.github.com, PUT, 0"})
    void warnings_secondStoredInput_onlyForOtherRoutesOnTheSameHost(String host, String method, int count)
            throws IOException {
        String one = Files.readString(Installation.current().root().resolve("examples/github/shimpz.toml"));
        String second = one.substring(one.indexOf("[stored_inputs."))
                .replace("github-token", "second")
                .replace("Authorization", "X-Second")
                .replace("api.github.com", host)
                .replace("POST", method);
        String both = one.replace("allowed_hosts = [", "allowed_hosts = [\"uploads.github.com\", ") + second;

        assertThat(RouteAdvice.warnings(ManifestParser.parse(both.getBytes(UTF_8))))
                .hasSize(count);
    }
}

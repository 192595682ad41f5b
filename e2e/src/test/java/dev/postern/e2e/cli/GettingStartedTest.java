package dev.postern.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/getting-started.md at a terminal. Each {@code sh} block is run, and must print the lines of the
 * {@code text} block after it, in order. The guide's {@code up} finds the shared Space running, so it starts no other.
 */
@UsesSpace
class GettingStartedTest {
    private static final Pattern STEP = Pattern.compile("(?s)```sh\n(.*?)\n```(?:\n\n```text\n(.*?)\n```)?");
    /** A line of output that is a prompt, followed by what the reader types. */
    private static final Pattern PROMPT = Pattern.compile("(?m)^(.*(?:\\[y/[nN]]|\\(not shown\\):) )(\\S+)$");
    /** An omission, a column gap, or a placeholder for a value that the reader copies into later commands. */
    private static final Pattern VARIABLE = Pattern.compile("…| +|[A-Z]+_(?:TOKEN|ID)");

    private static final String ISSUES = "/repos/reader/first-steps/issues";
    private static final String TOKEN = "github-token-of-the-guides-reader";

    private final Map<String, String> values = new HashMap<>();

    @Test
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void guide_runsAsWritten_andWritesOnceAfterApproval(Space space, @TempDir Path directory) throws Exception {
        warmUp(space);
        Reply created = Reply.json(201, "{\"number\":1,\"html_url\":\"https://example.com/issues/1\"}");
        space.provider()
                .on(ISSUES, Reply.from(request -> request.method().equals("POST") ? created : Reply.json(200, "[]")));
        values.putAll(Map.of(
                "acme",
                space.newTeamId(),
                ":8080",
                ":" + space.url(Service.CONTROLLER).getPort(),
                "YOUR_NAME",
                "reader",
                "YOUR_REPO",
                "first-steps",
                "GITHUB_TOKEN",
                TOKEN));
        Cli shell = checkout(directory)
                .with("POSTERN_HOME", space.home().directory().toString())
                .with("no_proxy", "*");

        String guide = Files.readString(Cli.ROOT.resolve("docs/getting-started.md"));
        for (MatchResult step : STEP.matcher(guide).results().toList()) {
            assertThat(step.group(2)).as("the output of %s", step.group(1)).isNotNull();
            if (step.group(1).contains("request answer")) {
                assertThat(space.provider().requests(ISSUES))
                        .map(Received::method)
                        .containsExactly("GET");
            }
            String expected = fill(step.group(2));
            String screen = run(shell, fill(step.group(1)), expected);
            assertShows(screen, PROMPT.matcher(expected).replaceAll("$1…"));
            assertThat(screen).doesNotContain(TOKEN);
        }

        List<Received> received = space.provider().requests(ISSUES);
        assertThat(received).map(Received::method).containsExactly("GET", "POST");
        assertThat(received)
                .allMatch(request -> request.header("authorization").orElse("").equals("Bearer " + TOKEN));
        assertThat(received.get(1).body()).contains("Hello from Postern");
    }

    /** Its {@code ./postern} runs the packaged command, since the real script might rebuild under the running tests. */
    private static Cli checkout(Path directory) throws IOException {
        Files.createSymbolicLink(directory.resolve("examples"), Cli.ROOT.resolve("examples"));
        Path script = Files.writeString(directory.resolve("postern"), """
                #!/bin/sh
                exec "$JAVA" "@$ROOT/jvm/cli.options" "-Dpostern.root=$ROOT" -jar "$ROOT/cli/target/postern.jar" "$@"
                """);
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
        return new Cli(directory).with("JAVA", Installation.java()).with("ROOT", Cli.ROOT.toString());
    }

    private String fill(String text) {
        String filled = text;
        for (Map.Entry<String, String> value : values.entrySet()) {
            filled = filled.replace(value.getKey(), value.getValue());
        }
        return filled;
    }

    /** Types the guide's answer at each prompt, and returns all that the terminal showed. */
    private static String run(Cli shell, String command, String expected) throws Exception {
        try (Cli.Running terminal =
                shell.start(List.of("script", "--quiet", "--return", "--command", command, "/dev/null"))) {
            StringBuilder screen = new StringBuilder();
            for (MatchResult prompt : PROMPT.matcher(expected).results().toList()) {
                screen.append(terminal.readThrough(prompt.group(1)));
                terminal.process().getOutputStream().write((prompt.group(2) + "\n").getBytes(UTF_8));
                terminal.process().getOutputStream().flush();
            }
            // Read before waiting: `up` prints a link for each Team of the shared Space, which can fill the pipe.
            screen.append(new String(terminal.process().getInputStream().readAllBytes(), UTF_8));
            return new Cli.Run(terminal.finish().status(), screen.toString(), "")
                    .expect(0)
                    .out();
        }
    }

    private void assertShows(String screen, String expected) {
        int position = 0;
        for (String line : expected.lines().map(String::strip).toList()) {
            if (line.isEmpty() || line.equals("…")) {
                continue;
            }
            List<String> placeholders = new ArrayList<>();
            Matcher shown = pattern(fill(line), placeholders).matcher(screen);
            assertThat(shown.find(position))
                    .as("the line%n%s%nin%n%s", line, screen)
                    .isTrue();
            position = shown.end();
            for (int i = 0; i < placeholders.size(); i++) {
                values.put(placeholders.get(i), shown.group(i + 1));
            }
        }
    }

    /** Matches one whole line. It has a group for each placeholder, whose name it adds to {@code placeholders}. */
    private static Pattern pattern(String line, List<String> placeholders) {
        String regex = VARIABLE.matcher(line).replaceAll(variable -> {
            String part = variable.group().equals("…") ? ".*" : " +";
            if (variable.group().contains("_")) {
                placeholders.add(variable.group());
                part = "([0-9a-f-]+)";
            }
            return Matcher.quoteReplacement("\\E" + part + "\\Q");
        });
        return Pattern.compile("(?m)^ *\\Q" + regex + "\\E *$");
    }

    /** While other suites start their Spaces, a JVM's first provider call can take longer than an attempt may. */
    private static void warmUp(Space space) {
        Team team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "desk-value");
        Eventually.get(
                () -> team.invoke("desk", "write-note", Map.of("note", "one")).statusCode(), status -> status == 200);
    }
}

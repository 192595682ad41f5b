package dev.postern.e2e.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.Environment;
import dev.postern.cli.Postern;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs the command with {@code directory} as its working directory and a home under it. A command that only talks to a
 * Space runs in this JVM. The others, and any that is typed at a terminal, run as the packaged process. None goes
 * through {@code ./postern}, which might rebuild the jars under the running tests.
 */
public record Cli(Path directory, Map<String, String> variables) {
    static final Path ROOT = Installation.current().root();
    static final String GITHUB = ROOT.resolve("examples/github").toString();

    private static final Set<String> OWN_PROCESS = Set.of("up", "down", "demo", "doctor");

    public Cli(Path directory) {
        this(directory, Map.of("POSTERN_HOME", "home", "LC_ALL", "C.UTF-8"));
    }

    public record Run(int status, String out, String err) {
        public Run expect(int expected) {
            assertThat(status).as("exit status, after:%n%s%s", out, err).isEqualTo(expected);
            assertThat(out + err).doesNotContain("\tat ", "Exception in thread", "internal-error");
            return this;
        }

        public JsonNode json() {
            return StrictJson.parse(out);
        }
    }

    /** What to type once a prompt has appeared. */
    record Turn(String prompt, String answer) {}

    /** A command that is still running, with its two outputs joined. Closing it stops it as Ctrl-C would. */
    record Running(Process process) implements AutoCloseable {
        String readThrough(String text) throws IOException {
            return Cli.readThrough(process.getInputStream(), text);
        }

        Run finish() throws IOException, InterruptedException {
            return new Run(await(process), new String(process.getInputStream().readAllBytes(), UTF_8), "");
        }

        @Override
        public void close() {
            process.toHandle().destroy();
            process.onExit().orTimeout(2, MINUTES).join();
        }
    }

    /** The one server of the MCP configuration among what a command printed. */
    static JsonNode mcpServer(String printed) {
        return StrictJson.parse(printed.substring(printed.lastIndexOf("\n{\n"), printed.lastIndexOf('}') + 1))
                .at("/mcpServers/postern");
    }

    Running start(String... arguments) throws IOException {
        return start(command(arguments));
    }

    Running start(List<String> command) throws IOException {
        return new Running(builder(command).redirectErrorStream(true).start());
    }

    public Cli with(String name, String value) {
        Map<String, String> more = new HashMap<>(variables);
        more.put(name, value);
        return new Cli(directory, more);
    }

    public Run run(String... arguments) throws Exception {
        return piped("", arguments);
    }

    /** For a test of how the command prints a relative path. */
    Run runAsProcess(String... arguments) throws Exception {
        return execute("", command(arguments));
    }

    public Run piped(String input, String... arguments) throws Exception {
        return arguments.length == 0 || OWN_PROCESS.contains(arguments[0])
                ? execute(input, command(arguments))
                : inThisJvm(input, arguments);
    }

    /** The tests of a fork run one at a time, so each can have the standard streams to itself. */
    private Run inThisJvm(String input, String... arguments) {
        Map<String, String> resolved = new HashMap<>(variables);
        resolved.computeIfPresent(
                "POSTERN_HOME",
                (name, home) -> home.isBlank() ? home : directory.resolve(home).toString());
        InputStream realIn = System.in;
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        try {
            System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
            System.setOut(new PrintStream(out, true, UTF_8));
            System.setErr(new PrintStream(err, true, UTF_8));
            int status = Postern.commandLine(new Environment(resolved))
                    .registerConverter(Path.class, directory::resolve)
                    .execute(arguments);
            return new Run(status, out.toString(UTF_8), err.toString(UTF_8));
        } finally {
            System.setIn(realIn);
            System.setOut(realOut);
            System.setErr(realErr);
        }
    }

    public Run execute(String input, List<String> command) throws Exception {
        Path out = Files.createTempFile(directory, "out", "");
        Path err = Files.createTempFile(directory, "err", "");
        Process process = builder(command)
                .redirectInput(Files.writeString(Files.createTempFile(directory, "in", ""), input)
                        .toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        return new Run(await(process), Files.readString(out), Files.readString(err));
    }

    /** Runs on a terminal, types {@code answer} once {@code prompt} has appeared, and returns the whole screen. */
    Run typed(String prompt, String answer, String... arguments) throws Exception {
        return typed(List.of(new Turn(prompt, answer)), arguments);
    }

    Run typed(List<Turn> dialogue, String... arguments) throws Exception {
        String line = command(arguments).stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
        Process process = builder(List.of("script", "--quiet", "--return", "--command", line, "/dev/null"))
                .redirectErrorStream(true)
                .start();
        try (InputStream screen = process.getInputStream();
                OutputStream keys = process.getOutputStream()) {
            StringBuilder shown = new StringBuilder();
            for (Turn turn : dialogue) {
                shown.append(readThrough(screen, turn.prompt()));
                keys.write((turn.answer() + "\n").getBytes(UTF_8));
                keys.flush();
            }
            return new Run(await(process), shown + new String(screen.readAllBytes(), UTF_8), "");
        }
    }

    private static String readThrough(InputStream screen, String prompt) throws IOException {
        StringBuilder shown = new StringBuilder();
        while (shown.indexOf(prompt) < 0) {
            int next = screen.read();
            assertThat(next).as("the prompt, after:%n%s", shown).isNotNegative();
            shown.append((char) next);
        }
        return shown.toString();
    }

    private static int await(Process process) throws InterruptedException {
        if (!process.waitFor(6, MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError("the command did not end");
        }
        return process.exitValue();
    }

    private ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("POSTERN_") && !name.equals("POSTERN_NATIVE"));
        builder.environment().putAll(variables);
        return builder;
    }

    private static List<String> command(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Installation.java(),
                Installation.current().options("cli"),
                "-Dpostern.root=" + ROOT,
                "-jar",
                ROOT.resolve("cli/target/postern.jar").toString()));
        command.addAll(List.of(arguments));
        return command;
    }
}

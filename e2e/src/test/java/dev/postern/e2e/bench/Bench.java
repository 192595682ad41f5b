package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Installation;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures Postern beside its baselines, and prints the tables of docs/performance.md. Run by {@code ./postern bench}. */
final class Bench {
    private static final Duration ROUND = Duration.ofSeconds(2);
    private static final int ROUNDS = 4;
    private static final int CONNECTIONS = 16;
    private static final Pattern WANTED = Pattern.compile(System.getProperty("postern.bench.only", ""));

    private static final int MAX_WARM_UP_ROUNDS = 60;

    private final Installation installation = Boolean.getBoolean("postern.bench.local")
            ? Installation.current()
            : Installation.current().forServing();
    private Stage stage;

    @Test
    void measure(@TempDir Path directory) throws Exception {
        try (Nginx nginx = new Nginx(baseline("NGINX").orElseThrow(), directory);
                Stage started = new Stage(installation, directory, nginx.settings())) {
            stage = started;
            System.out.println("""
                    | Work | Who | p50, ms | p99, ms | Calls/s | CPU, ms | Of that | Ratio |
                    |---|---|---|---|---|---|---|---|""");
            if (wants("egress")) {
                Optional<Load> proxied = Optional.of(saturating(nginx.proxiedCalls(1)));
                compare("egress-svc, 1 KiB", saturating(stage.relayedCalls(1)), "nginx", proxied);
                compare("The same, for 16 Teams", saturating(stage.relayedCalls(CONNECTIONS)), "nginx", proxied);
            }
            if (wants("sealed")) {
                sealed(directory);
            }
            if (wants("mcp") && baseline("FASTMCP").isPresent()) {
                try (McpBench mcp =
                        new McpBench(stage, nginx, baseline("FASTMCP").get(), directory)) {
                    compare(
                            "One GET over MCP, saturated",
                            saturating(mcp.ours()),
                            "FastMCP",
                            Optional.of(saturating(mcp.theirs())));
                    measure(
                            "One GET over MCP, paced",
                            Load.paced(mcp.ours()),
                            "FastMCP",
                            Optional.of(Load.paced(mcp.theirs())));
                }
            }
            actions(directory);
            if (wants("large")) {
                warmUp(Load.saturating(1, stage.fetchingCalls(400)));
                measure(
                        "A 4 MiB response, paced",
                        Load.paced(stage.fetchingCalls(4096)),
                        "nginx",
                        Optional.of(Load.paced(nginx.proxiedCalls(4096))));
            }
            if (wants("files")) {
                Load.Callers few = stage.callsAmong(10, directory);
                Load.Callers many = stage.callsAmong(9_500, directory);
                warmUp(Load.saturating(2, few));
                Load.paced(many).run(ROUND);
                measure("Among 9,500 files, paced", Load.paced(many), "among 10", Optional.of(Load.paced(few)));
            }
            if (wants("import")) {
                List<Load.Callers> calls = new ImportBench(stage, directory).install();
                warmUp(saturating(calls.get(0)));
                measure(
                        "Imported Action among GitHub's, paced",
                        Load.paced(calls.get(0)),
                        "among 3",
                        Optional.of(Load.paced(calls.get(1))));
            }
            if (wants("wrap")) {
                warmUp(Load.saturating(2 * Tally.cores(), stage.fetchingCalls(1)));
                new WrapBench(stage, nginx, directory).print();
            }
            if (wants("growth")) {
                new Growth(stage, ROUND.multipliedBy(ROUNDS)).print();
            }
        }
    }

    private void actions(Path directory) throws Exception {
        Path project = Stage.TRIVIAL.write(directory.resolve("trivial"));
        Optional<Load.Callers> cold = baseline("PUBLISHED_SDK").map(python -> coldCalls(python, project));
        if (wants("trivial")) {
            Load saturated = Load.saturating(2 * Tally.cores(), stage.trivialCalls(1));

            compare(
                    "Trivial Action, saturated",
                    saturated,
                    "published SDK",
                    cold.map(calls -> Load.saturating(Tally.cores(), calls)));
            measure("Trivial Action, paced", Load.paced(stage.trivialCalls(1)), "published SDK", cold.map(Load::paced));
        }
        if (wants("fetch")) {
            warmUp(Load.saturating(2 * Tally.cores(), stage.fetchingCalls(1)));
            measure(
                    "Action with a fetch, paced",
                    Load.paced(stage.fetchingCalls(1)),
                    "published SDK",
                    cold.map(Load::paced));
            warmUp(Load.saturating(2 * Tally.cores(), stage.ruledCalls()));
            measure(
                    "The same under 200 rules",
                    Load.paced(stage.ruledCalls()),
                    "no rules",
                    Optional.of(Load.paced(stage.fetchingCalls(1))));
        }
    }

    private void sealed(Path directory) throws Exception {
        Optional<String> program = baseline("VAULT");
        try (Vault vault = program.isPresent() ? new Vault(program.get(), directory, stage.space()) : null) {
            Optional<Vault> present = Optional.ofNullable(vault);
            compare(
                    "Sealed write",
                    saturating(stage.writes()),
                    "Vault",
                    present.map(each -> saturating(each.writes())));
            compare(
                    "Sealed read",
                    saturating(stage.reads(CONNECTIONS)),
                    "Vault",
                    present.map(each -> saturating(Unchecked.get(() -> each.reads(CONNECTIONS)))));
        }
    }

    private void compare(String work, Load ours, String other, Optional<Load> theirs) throws Exception {
        warmUp(ours);
        measure(work, ours, other, theirs);
    }

    /** Rounds alternate, so that whatever else slows the machine falls on both. */
    private void measure(String work, Load ours, String other, Optional<Load> theirs) throws Exception {
        Tally postern = new Tally(stage.services());
        Tally baseline = new Tally(Map.of());
        if (theirs.isPresent()) {
            theirs.get().run(ROUND);
        }
        for (int round = 0; round < ROUNDS; round++) {
            postern.add(ours, ROUND);
            if (theirs.isPresent()) {
                baseline.add(theirs.get(), ROUND);
            }
        }
        String ratio = theirs.isEmpty()
                ? ""
                : ours.pause().isZero()
                        ? multiple(postern.rate() / baseline.rate()) + " the rate"
                        : multiple(postern.millis(0.5) / baseline.millis(0.5)) + " the p50";
        System.out.printf("| %s | Postern | %s | %s | %s |%n", work, postern.cells(), postern.shares(), ratio);
        System.out.printf("| | %s | %s | | |%n", other, theirs.isPresent() ? baseline.cells() : "missing | | |");
    }

    /** Runs a load until the services' compilers have fallen quiet, which for native ones is at once. */
    private void warmUp(Load load) throws InterruptedException, ExecutionException {
        for (int round = 0; round < MAX_WARM_UP_ROUNDS; round++) {
            long before = compilerNanos();
            load.run(ROUND);
            if (compilerNanos() - before < ROUND.toNanos() / 20) {
                return;
            }
        }
    }

    private long compilerNanos() {
        return stage.services().values().stream()
                .flatMap(service -> Stream.of(new File("/proc/" + service.pid() + "/task").listFiles()))
                .mapToLong(thread -> {
                    try {
                        return Files.readString(thread.toPath().resolve("comm")).contains("Compiler")
                                ? Long.parseLong(
                                        Files.readString(thread.toPath().resolve("schedstat"))
                                                .split(" ", -1)[0])
                                : 0;
                    } catch (IOException ended) {
                        return 0;
                    }
                })
                .sum();
    }

    /** One call as the published SDK makes it: a new interpreter, with no sandbox or container around it. */
    private static Load.Callers coldCalls(String python, Path project) {
        byte[] invocation = """
                {"input":{"name":"you"},"stored_inputs":[],"files":{},"operation_id":"%s"}
                """.formatted(UUID.randomUUID()).getBytes(UTF_8);
        ProcessBuilder command = new ProcessBuilder(
                        python, "-m", "shimpz._bridge", "invoke", project.toString(), "greet")
                .redirectErrorStream(true);
        command.environment().keySet().removeIf(name -> name.startsWith("PYTHON"));
        Load.Call call = () -> {
            Process process = command.start();
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(invocation);
            }
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                    .contains("Hello, you");
            assertThat(process.waitFor()).isZero();
        };
        return number -> new Load.Caller(call, () -> {});
    }

    private static Load saturating(Load.Callers callers) {
        return Load.saturating(CONNECTIONS, callers);
    }

    private static String multiple(double ratio) {
        return ratio >= 0.5 ? "%.2f×".formatted(ratio) : "1/%.1f of".formatted(1 / ratio);
    }

    private static boolean wants(String part) {
        return WANTED.matcher(part).find();
    }

    private static Optional<String> baseline(String name) {
        return Optional.ofNullable(System.getenv("POSTERN_" + name));
    }
}

package dev.postern.e2e.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What GitHub's whole document costs to import and install, and then for each call. */
record ImportBench(Stage stage, Path directory) {
    /** Returns calls to the large Assistant, and calls to one that has three of its Actions. */
    List<Load.Callers> install() throws Exception {
        Team team = stage.teams(1).get(0);
        Imports imports = new Imports(team, directory);
        String[] usual = {"--base-url", "https://" + Nginx.HOST, "--include-sensitive", "*"};
        String document = System.getenv("POSTERN_GITHUB_DOCUMENT");
        long start = System.nanoTime();
        long peak = Math.max(
                peakKib(team, Stream.concat(Stream.of("import", document, "large"), Stream.of(usual))),
                peakKib(team, Stream.of("install", "large", "--team", team.id(), "--yes")));
        System.out.printf(
                "| Importing and installing GitHub's document | Postern | %.0f | | | | the command's peak is %d MiB | |%n",
                (System.nanoTime() - start) / 1e6, peak >> 10);
        team.setSecret("large", "api-key", Nginx.KEY);
        imports.write(
                "small",
                document,
                usual[0],
                usual[1],
                "--only",
                "repos/get",
                "--only",
                "issues/get",
                "--only",
                "issues/create");
        imports.install("small", Nginx.KEY);
        return Stream.of("large", "small")
                .map(id -> Load.sending(
                        team.controller().getPort(),
                        List.of(Wire.request(
                                "POST",
                                team.path("/assistants/" + id + "/actions/repos-get"),
                                team.brainToken(),
                                "{\"input\":{\"owner\":\"acme\",\"repo\":\"app\"}}")),
                        "\"status\":200"))
                .toList();
    }

    private long peakKib(Team team, Stream<String> arguments) throws Exception {
        Installation installation = Installation.current();
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Installation.java(),
                                        installation.options("cli"),
                                        "-Dpostern.root=" + installation.root(),
                                        "-jar",
                                        installation.root() + "/cli/target/postern.jar",
                                        "assistant"),
                                arguments)
                        .toList())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("output").toFile());
        builder.environment()
                .putAll(Map.of("POSTERN_URL", team.controller().toString(), "POSTERN_TOKEN", team.captainToken()));
        Process process = builder.start();
        long peak = 0;
        for (int sample = 0; sample < 6_000 && !process.waitFor(20, TimeUnit.MILLISECONDS); sample++) {
            try {
                peak = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                        .filter(line -> line.startsWith("VmHWM"))
                        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                        .findFirst()
                        .orElse(peak);
            } catch (IOException ended) {
                break;
            }
        }
        assertThat(process.waitFor())
                .as(Files.readString(directory.resolve("output")))
                .isZero();
        return peak;
    }
}

package dev.postern.e2e.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Installation;
import dev.postern.spec.value.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs Jazzer on each target, under a capped heap. Run by {@code ./postern fuzz}. */
final class Fuzz {
    private static final Path ROOT = Installation.current().root();

    @Test
    void run() {
        Pattern wanted = Pattern.compile(System.getProperty("postern.fuzz.only", ""));
        List<String> targets = Parser.all().stream()
                .map(Parser::target)
                .distinct()
                .filter(wanted.asPredicate())
                .toList();
        assertThat(targets)
                .as(
                        "targets among %s",
                        Parser.all().stream().map(Parser::target).distinct().toList())
                .isNotEmpty();

        assertThat(targets.parallelStream()
                        .filter(target -> !Unchecked.get(() -> survives(target)))
                        .toList())
                .as("targets with a finding, whose input and log are in .tools/fuzz")
                .isEmpty();
    }

    private static boolean survives(String target) throws IOException, InterruptedException {
        Path home = Files.createDirectories(ROOT.resolve(".tools/fuzz/" + target));
        Path corpus = Files.createDirectories(home.resolve("corpus"));
        for (Parser parser : Parser.all()) {
            for (byte[] sample : parser.target().equals(target) ? parser.samples() : List.<byte[]>of()) {
                Files.write(corpus.resolve(Digest.of(sample).hex()), sample);
            }
        }
        Path log = home.resolve("log");
        int status = new ProcessBuilder(
                        Installation.java(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-Dpostern.root=" + ROOT,
                        "-D" + Target.PROPERTY + "=" + target,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Target.class.getName(),
                        "--instrumentation_includes=dev.postern.**",
                        "--keep_going=10",
                        "-timeout=60",
                        "-max_total_time=" + Integer.getInteger("postern.fuzz.seconds", 600),
                        corpus.toString())
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        List<String> lines = Files.readAllLines(log, ISO_8859_1);
        lines.stream()
                .filter(line -> line.matches("#\\d+\\s+DONE.*|== Java Exception.*"))
                .forEach(line -> System.out.println(target + ": " + line));
        return status == 0 && lines.stream().noneMatch(line -> line.startsWith("== Java Exception"));
    }
}

package dev.postern.e2e.deployment;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.postern.e2e.cli.Cli;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The real Kustomize and Compose, which {@code ./postern test} provides. */
final class Tools {
    private Tools() {}

    /** Returns standard output. No variable that Compose would fill in reaches the program. */
    static String run(Path scratch, String program, String... arguments) throws Exception {
        String programs = System.getenv("POSTERN_DEPLOYMENT_TOOLS");
        assumeTrue(
                programs != null || "true".equals(System.getenv("CI")),
                "POSTERN_DEPLOYMENT_TOOLS does not name the directory of kustomize and docker-compose");
        return new Cli(scratch)
                .execute(
                        "",
                        Stream.concat(Stream.of(programs + "/" + program), Stream.of(arguments))
                                .toList())
                .expect(0)
                .out();
    }
}

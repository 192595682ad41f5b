package dev.postern.cli.assistant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.project.Project;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.ManifestParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "stage", description = "Build an Assistant and write its snapshot to a file. Needs no Space.")
final class StageAssistantCommand extends Subcommand {
    @Mixin
    private Project project;

    @Option(names = "--output", paramLabel = "FILE", description = "The default is DIR/dist/ID-VERSION.tar.")
    private Optional<Path> output = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        if (project.isImported()) {
            throw CommandException.wrongUsage(
                    "an imported or wrapped Assistant has no snapshot. Install its directory");
        }
        output.ifPresent(this::requireOutsideSource);
        Project.Build build = project.build(console, environment.home());
        Artifact artifact = build.artifact();
        Manifest manifest = ManifestParser.parse(artifact.manifest());
        Path file = output.orElseGet(
                () -> project.directory().resolve("dist/" + manifest.id() + "-" + manifest.version() + ".tar"));
        new Snapshot(file).write(artifact);

        ObjectNode staged = StrictJson.object()
                .put("assistant", manifest.id())
                .put("version", manifest.version())
                .put("path", file.toString())
                .put("digest", artifact.digest().value())
                .put("python", artifact.python())
                .put("platform", artifact.buildInfo().platform());
        console.result(
                staged.<JsonNode>set("warnings", StrictJson.strings(build.warnings())),
                List.of(
                        "Staged %s %s for Python %s on %s."
                                .formatted(
                                        manifest.id(),
                                        manifest.version(),
                                        artifact.python(),
                                        artifact.buildInfo().platform()),
                        "  Snapshot " + file,
                        "  Digest   " + artifact.digest()));
        return true;
    }

    private void requireOutsideSource(Path file) {
        Path root = project.directory().toAbsolutePath().normalize();
        if (Stream.of("actions", "lib", "tests")
                .map(root::resolve)
                .anyMatch(file.toAbsolutePath().normalize()::startsWith)) {
            throw new CommandException(
                    "output-in-source",
                    "the next build would collect the snapshot as source. Give an --output outside actions/, lib/ and tests/");
        }
    }
}

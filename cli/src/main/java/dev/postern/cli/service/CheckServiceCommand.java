package dev.postern.cli.service;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Validate a Service manifest or credential form, or probe a live Service.",
        footer = "%nIt needs no Space or token, and changes nothing. It exits with 1 if a check fails. With"
                + " --json, it prints passed and points. Each point has point, verdict and detail.")
final class CheckServiceCommand extends Subcommand {
    @Parameters(paramLabel = "FILE|URL", description = "A .toml manifest, a .json form, or http://HOST:PORT.")
    private String subject;

    @Option(
            names = "--metadata-path",
            paramLabel = "PATH",
            defaultValue = "/v1/driver",
            description = "Where a live Service serves its manifest. The default is ${DEFAULT-VALUE}.")
    private String metadataPath;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        List<Point> points = points();
        boolean passed = points.stream().noneMatch(point -> point.verdict() == Point.Verdict.FAIL);
        ObjectNode document = StrictJson.object().put("passed", passed);
        ArrayNode listed = document.putArray("points");
        points.forEach(point -> listed.add(point.toJson()));
        console.result(document, points.stream().map(Point::line).toList());
        return passed;
    }

    private List<Point> points() throws IOException, InterruptedException {
        if (subject.contains("://")) {
            if (!metadataPath.matches("/[a-z0-9][a-z0-9/-]*")) {
                throw CommandException.wrongUsage("--metadata-path must be a lowercase path like /v1/driver");
            }
            return new LiveCheck(new Probe(subject)).run(metadataPath);
        }
        if (subject.matches("(?is).*\\.json")) {
            byte[] form = Files.readAllBytes(Path.of(subject));
            return List.of(Point.ofForm(() -> CredentialForm.parse(form)));
        }
        if (!subject.matches("(?is).*\\.toml")) {
            throw CommandException.wrongUsage("give a .toml manifest, a .json form, or a URL like http://HOST:PORT");
        }
        try {
            return List.of(Point.ofManifest("manifest", ServiceManifest.parse(Files.readAllBytes(Path.of(subject)))));
        } catch (RejectedException e) {
            return Point.ofMistakes("manifest", e);
        }
    }
}

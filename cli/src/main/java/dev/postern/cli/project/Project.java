package dev.postern.cli.project;

import dev.postern.builder.Built;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Progress;
import dev.postern.local.Home;
import dev.postern.local.LocalBuilder;
import dev.postern.local.SpaceException;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.SandboxUnavailableException;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.Findings;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.source.SourceSurvey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import picocli.CommandLine.Parameters;

/** The argument that names an Assistant's directory, and its build on this machine. */
public final class Project {
    @Parameters(index = "0", paramLabel = "DIR", description = "The directory that holds the project.")
    private Path directory;

    /** An artifact, with the warnings from collecting its source and building it. */
    public record Build(Artifact artifact, List<String> warnings) {}

    public Path directory() {
        return directory;
    }

    /** Builds, and prints the warnings. A refusal holds every fault that can be found. */
    public Build build(Console console, Home home) throws IOException {
        // An Assistant that has no code needs no sandbox.
        Build build = isImported()
                        && ApiProject.localServer(SourcePackage.collect(directory))
                                .isEmpty()
                ? imported(SourcePackage.collect(directory))
                : build(console, home, (built, sandbox) -> built);
        build.warnings().forEach(console::warn);
        return build;
    }

    /** Builds, and gives the result to a job that may go on using the sandbox. */
    public <T> T build(Console console, Home home, BiFunction<Build, Sandbox, T> job) throws IOException {
        try {
            return build(SourcePackage.collect(directory), console, home, job);
        } catch (RejectedException refusal) {
            throw isImported() ? refusal : explained(refusal, console, home);
        }
    }

    public boolean isImported() throws IOException {
        return Files.exists(directory.resolve(SourcePackage.ROUTES))
                && SourceSurvey.of(directory).isImported();
    }

    private static Build imported(SourcePackage source) {
        return new Build(ApiProject.build(source), source.warnings());
    }

    private RejectedException explained(RejectedException refusal, Console console, Home home) throws IOException {
        SourceSurvey survey = SourceSurvey.of(directory);
        Optional.ofNullable(survey.files().get(SourcePackage.MANIFEST))
                .flatMap(bytes -> new Findings().attempt(() -> ManifestParser.parse(bytes)))
                .ifPresent(manifest -> RouteAdvice.warnings(manifest).forEach(console::warn));
        try (Progress progress = new Progress(console, "Checking")) {
            List<Finding> findings = LocalBuilder.use(
                    home,
                    (builder, sandbox) -> builder.withProgress(progress::step).diagnose(survey, refusal));
            return new RejectedException(findings);
        } catch (SandboxUnavailableException | SpaceException e) {
            console.warn("there may be further faults: " + e.getMessage());
            return refusal;
        }
    }

    private static <T> T build(SourcePackage source, Console console, Home home, BiFunction<Build, Sandbox, T> job)
            throws IOException {
        return LocalBuilder.use(home, (builder, sandbox) -> {
            Built built;
            try (Progress progress = new Progress(console, "Building")) {
                built = builder.withProgress(progress::step).build(source);
            }
            List<String> warnings = new ArrayList<>(source.warnings());
            if (!source.isImported()) {
                warnings.addAll(RouteAdvice.warnings(ManifestParser.parse(source.manifest())));
            }
            warnings.addAll(built.warnings());
            return job.apply(new Build(built.artifact(), warnings), sandbox);
        });
    }
}

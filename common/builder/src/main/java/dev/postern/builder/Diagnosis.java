package dev.postern.builder;

import static dev.postern.spec.source.SourcePackage.MANIFEST;
import static dev.postern.spec.source.SourcePackage.PYPROJECT;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.builder.dependency.Dependencies;
import dev.postern.builder.dependency.DependenciesUnavailableException;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.Findings;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.manifest.RoutesFile;
import dev.postern.spec.source.SourceSurvey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Goes on from a build's refusal to every fault that does not follow from another. It admits nothing. */
final class Diagnosis {
    private final ArtifactBuilder builder;
    private final Map<String, byte[]> source;
    private final Findings findings = new Findings();

    Diagnosis(ArtifactBuilder builder, SourceSurvey survey, RejectedException refusal) {
        this.builder = builder;
        this.source = survey.files();
        survey.findings().forEach(findings::add);
        findings.add(refusal);
    }

    /** By file and line. */
    List<Finding> run(List<String> pythons, Dependencies dependencies) {
        file(MANIFEST)
                .flatMap(bytes -> findings.attempt(() -> ManifestParser.parse(bytes)))
                .ifPresent(manifest -> file(RoutesFile.FILE)
                        .ifPresent(
                                bytes -> findings.attempt(() -> RoutesFile.parse(bytes, manifest, Optional.empty()))));
        Optional<Pyproject> pyproject =
                file(PYPROJECT).flatMap(bytes -> findings.attempt(() -> Pyproject.parse(bytes)));
        Optional<String> python = pyproject.flatMap(parsed -> findings.attempt(() -> parsed.choosePython(pythons)));
        Optional<Map<String, byte[]>> packages =
                python.flatMap(version -> install(dependencies, pyproject.orElseThrow(), version));
        if (source.keySet().stream().anyMatch(path -> path.startsWith("actions/"))) {
            examineCode(python.orElse(pythons.get(0)), packages);
        }
        return findings.toList().stream()
                .sorted(comparing(Finding::file)
                        .thenComparingInt(each -> each.line().orElse(0)))
                .toList();
    }

    private Optional<Map<String, byte[]>> install(Dependencies dependencies, Pyproject pyproject, String python) {
        try {
            return findings.attempt(() -> dependencies
                    .install(pyproject.requirements(), python, Optional.empty())
                    .files());
        } catch (DependenciesUnavailableException e) {
            // The project's faults are still worth showing; the build that follows their repair will meet this one.
            return Optional.empty();
        }
    }

    private void examineCode(String python, Optional<Map<String, byte[]>> dependencies) {
        boolean modulesMissing = dependencies.isEmpty()
                || findings.toList().stream()
                        .anyMatch(each -> each.file().startsWith("lib") && !source.containsKey(each.file()));
        // Code that has run into a limit on import would only do so again.
        boolean loadable =
                findings.toList().stream().noneMatch(each -> each.code().startsWith("build_"));

        faults("check-source", python, Sdk.files()).forEach(this::addIfPlaceIsNew);
        if (loadable) {
            Map<String, byte[]> packages = new HashMap<>(dependencies.orElse(Map.of()));
            packages.putAll(Sdk.files());
            faults("check-actions", python, packages).stream()
                    .filter(fault -> !(modulesMissing && fault.message().startsWith("ModuleNotFoundError")))
                    .forEach(this::addIfPlaceIsNew);
        }
    }

    private List<Finding> faults(String command, String python, Map<String, byte[]> packages) {
        BridgeErrors errors = new BridgeErrors(List.copyOf(source.keySet()));
        try {
            return StrictJson.parse(
                            builder.run(command, "draft", python, errors, ArtifactBuilder.root(source, packages)))
                    .valueStream()
                    .map(JsonNode::asText)
                    .map(stderr -> errors.explain(stderr, 1))
                    .toList();
        } catch (RejectedException e) {
            return e.findings();
        } catch (MalformedJsonException e) {
            return List.of(new Finding(
                    "build_output",
                    BridgeErrors.SOMEWHERE,
                    "loading the project wrote to stdout; print nothing outside run()"));
        }
    }

    /** Reading and importing word the same mistake differently, and each Action that imports it meets it again. */
    private void addIfPlaceIsNew(Finding fault) {
        if (fault.line().isEmpty()
                || findings.toList().stream()
                        .noneMatch(known -> known.file().equals(fault.file())
                                && known.line().equals(fault.line()))) {
            findings.add(fault);
        }
    }

    private Optional<byte[]> file(String path) {
        return Optional.ofNullable(source.get(path));
    }
}

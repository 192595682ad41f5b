package dev.postern.spec.source;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.Findings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A project that may not make a package: what is wrong with its tree, and the files that can be checked all the same.
 * It serves to explain a refusal. Nothing is built from it.
 */
public record SourceSurvey(List<Finding> findings, Map<String, byte[]> files) {
    public SourceSurvey {
        findings = List.copyOf(findings);
        files = Map.copyOf(files);
    }

    public boolean isImported() {
        return SourceRules.isImported(List.copyOf(files.keySet()));
    }

    /** A tree that cannot be listed, or is too large to read, is refused as by {@link SourcePackage#collect}. */
    public static SourceSurvey of(Path project) {
        return of(new SourceTree(project).files());
    }

    /** The same for a project's files by their paths within it. */
    public static SourceSurvey of(Map<String, byte[]> project) {
        return of(SourcePackage.listed(project));
    }

    private static SourceSurvey of(List<SourceFile> candidates) {
        List<Finding> misplaced = SourceRules.findings(candidates);
        Set<String> refused = misplaced.stream().map(Finding::file).collect(toSet());
        List<SourceFile> sound = candidates.stream()
                .filter(file -> !refused.contains(SourceRules.shown(file.path())))
                .toList();
        SourcePackage.requireWithinBound(
                sound.stream().mapToLong(SourceFile::size).sum());
        Map<String, byte[]> files = sound.stream()
                .collect(toMap(SourceFile::path, file -> file.content().get()));

        Findings findings = new Findings();
        misplaced.stream().limit(SourceRules.MAX_FINDINGS).forEach(findings::add);
        byte[] icon = files.get(SourcePackage.ICON);
        if (icon != null) {
            findings.attempt(() -> {
                Icon.check(icon);
                return icon;
            });
        }
        return new SourceSurvey(findings.toList(), files);
    }
}

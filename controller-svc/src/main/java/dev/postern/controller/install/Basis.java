package dev.postern.controller.install;

import dev.postern.controller.team.Revisions;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a Captain saw before deciding on a change to an install. The change is refused if that no longer holds.
 *
 * @param replaces the installed digest
 * @param revision covers the installed version, its limits, and the version that a rollback would bring
 */
public record Basis(Optional<Digest> replaces, Optional<String> revision) {
    public static final Basis ANY = new Basis(Optional.empty(), Optional.empty());

    public static Basis revision(String revision) {
        return new Basis(Optional.empty(), Optional.of(revision));
    }

    /** {@code history} is newest first. */
    static String revisionOf(List<InstallRow> history) {
        return Revisions.of(history.stream()
                .limit(2)
                .flatMap(row -> Stream.of(row.digest, row.narrowing))
                .toArray(String[]::new));
    }

    /** Installing {@code target} again needs no {@link #replaces}, so that a lost answer can be retried. */
    void require(List<InstallRow> history, Optional<Digest> target) {
        Optional<Digest> installed = history.stream().findFirst().map(row -> new Digest(row.digest));
        if (replaces.isPresent() && !replaces.equals(installed) && (target.isEmpty() || !target.equals(installed))) {
            throw new ProblemException(
                    409, "install-changed", "Another version has been installed meanwhile; review the change again.");
        }
        requireRevision(revision, revisionOf(history));
    }

    static void requireRevision(Optional<String> seen, String actual) {
        Revisions.require(seen, actual, "install-changed", "The installed version or its limits changed");
    }
}

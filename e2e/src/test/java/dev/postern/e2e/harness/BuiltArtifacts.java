package dev.postern.e2e.harness;

import dev.postern.local.Service;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Digest;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Spares a test the build of a project that this Space has built already, by making its Team an owner of the artifact. */
final class BuiltArtifacts {
    private static final Map<URI, BuiltArtifacts> BY_CONTROLLER = new ConcurrentHashMap<>();

    private final Space space;
    private final Map<Digest, Built> bySource = new ConcurrentHashMap<>();

    record Built(String assistant, String digest) {}

    private BuiltArtifacts(Space space) {
        this.space = space;
    }

    static void keepFor(Space space) {
        BY_CONTROLLER.put(space.url(Service.CONTROLLER), new BuiltArtifacts(space));
    }

    static Built of(Team team, Path project, Supplier<Built> upload) {
        BuiltArtifacts kept = BY_CONTROLLER.get(team.controller());
        if (kept == null) {
            return upload.get();
        }
        Digest source = Digest.of(SourcePackage.collect(project).bytes());
        Built built = Optional.ofNullable(kept.bySource.get(source))
                .filter(known -> kept.share(known, team))
                .orElseGet(upload);
        kept.bySource.put(source, built);
        return built;
    }

    /** False if the artifact has been removed since, or the Team owns it already. */
    private boolean share(Built built, Team team) {
        return Unchecked.get(() -> space.update(
                        "insert into postern_contract.artifact_owners (team, digest) select '%s', digest from postern_contract.artifacts where digest = '%s' on conflict do nothing"
                                .formatted(team.id(), built.digest())))
                == 1;
    }
}

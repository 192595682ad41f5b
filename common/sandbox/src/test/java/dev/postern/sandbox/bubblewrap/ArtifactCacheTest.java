package dev.postern.sandbox.bubblewrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.sandbox.Scripts;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArtifactCacheTest {
    private final List<String> fetched = new ArrayList<>();

    @TempDir
    Path directory;

    private Optional<ChangeWatcher> watcher;

    @BeforeEach
    void watch(@TempDir Path own) {
        watcher = ChangeWatcher.open(own.resolve("watcher"));
    }

    @AfterEach
    void stopWatching() {
        watcher.orElseThrow().close();
    }

    @Test
    void lease_overTheCount_evictsTheLeastRecentlyUsed() throws IOException {
        ArtifactCache cache = new ArtifactCache(directory, watcher, 2, Long.MAX_VALUE, deleted -> {});
        for (String note : List.of("a", "b", "a", "c", "a", "b")) {
            cache.lease(spec("blue", note)).close();
        }

        assertThat(fetched).containsExactly("a", "b", "c", "b");
        assertThat(directory.toFile().list()).hasSize(2);
    }

    @Test
    void lease_overTheSize_keepsWhatIsInUse() throws IOException {
        ArtifactCache cache = new ArtifactCache(directory, watcher, 100, 1, deleted -> {});
        ArtifactCache.Lease workload = cache.lease(spec("blue", "a"));
        ArtifactCache.Lease process = workload.share();
        workload.close();
        workload.close();
        cache.lease(spec("blue", "b")).close();
        assertThat(process.artifact().isIntact()).isTrue();

        process.close();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void lease_sameDigestForAnotherTeam_isItsOwnCopy() throws IOException {
        ArtifactCache cache = new ArtifactCache(directory, watcher, 100, Long.MAX_VALUE, deleted -> {});

        assertThat(cache.lease(spec("blue", "a")).artifact().root())
                .isNotEqualTo(cache.lease(spec("red", "a")).artifact().root());
        assertThat(fetched).containsExactly("a", "a");
    }

    @Test
    void lease_ofAnUnwatchedCopyThatChanged_unpacksAgain() throws Exception {
        changeAndLeaseAgain(Optional.empty(), "added");
    }

    @ParameterizedTest
    @ValueSource(strings = {"added", "rewritten", "removed", "mode", "folder moved", "root moved"})
    void lease_ofAWatchedCopyThatChanged_unpacksAgain(String change) throws Exception {
        changeAndLeaseAgain(watcher, change);
    }

    @Test
    void watch_seesAChangeAtOnce_onlyInItsOwnDirectories_andKeepsToAnOwnersShare() throws IOException {
        ChangeWatcher changes = watcher.orElseThrow();
        Path quiet = Files.createDirectory(directory.resolve("quiet"));
        ChangeWatcher.Watch other = changes.watch("red", List.of(quiet)).orElseThrow();
        for (int round = 0; round < 200; round++) {
            try (ChangeWatcher.Watch watch =
                    changes.watch("blue", List.of(directory)).orElseThrow()) {
                assertThat(watch.isUntouched()).isTrue();
                Files.writeString(directory.resolve("file"), "changed");
                assertThat(watch.isUntouched()).isFalse();
            }
        }
        assertThat(other.isUntouched()).isTrue();
        assertThat(changes.watch("red", Collections.nCopies(4_000, directory))).isEmpty();
        assertThat(changes.watch("blue", Collections.nCopies(4_000, directory))).isPresent();
    }

    private void changeAndLeaseAgain(Optional<ChangeWatcher> with, String change) throws Exception {
        ArtifactCache cache = new ArtifactCache(directory, with, 100, Long.MAX_VALUE, deleted -> {});
        try (ArtifactCache.Lease first = cache.lease(spec("blue", "a"))) {
            // Before Linux 6.13, change times advance only with the scheduler's tick.
            Thread.sleep(20);
            Path root = first.artifact().root();
            Path note = root.resolve(Layout.PROJECT).resolve("note.txt");
            switch (change) {
                case "added" -> Files.createFile(note.resolveSibling("json.py"));
                case "rewritten" ->
                    Files.writeString(
                            Files.setPosixFilePermissions(note, PosixFilePermissions.fromString("rw-------")), "b");
                case "removed" -> Files.delete(note);
                case "mode" -> Files.setPosixFilePermissions(note, Set.of());
                case "folder moved" -> Files.move(note.getParent(), root.resolve("moved"));
                default -> Files.move(root, directory.resolve("moved"));
            }
        }

        Path project = cache.lease(spec("blue", "a")).artifact().root().resolve(Layout.PROJECT);

        assertThat(project.toFile().list()).containsExactly("note.txt");
        assertThat(project.resolve("note.txt")).hasContent("a");
        assertThat(fetched).containsExactly("a", "a");
    }

    @Test
    void lease_ofABuildOrOfAnEscapingArchive_leavesNothing() throws IOException {
        ArtifactCache cache = new ArtifactCache(directory, watcher, 100, Long.MAX_VALUE, deleted -> {});
        cache.lease(WorkloadSpec.forBuild("notes", "3.11", Scripts.ARCHIVE)).close();
        byte[] escaping = RootArchive.write(Map.of("../outside", new byte[1]));

        assertThatThrownBy(() -> cache.lease(WorkloadSpec.forBuild("notes", "3.11", escaping)))
                .isInstanceOf(InvalidValueException.class);
        assertThat(directory).isEmptyDirectory();
    }

    private WorkloadSpec spec(String team, String note) {
        byte[] archive = Scripts.archive(note);
        return new WorkloadSpec(new TeamId(team), "notes", Digest.of(archive), "3.11", () -> {
            fetched.add(note);
            return archive;
        });
    }
}

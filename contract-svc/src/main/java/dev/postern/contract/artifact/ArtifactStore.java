package dev.postern.contract.artifact;

import static java.util.stream.Collectors.joining;

import dev.postern.database.Database;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.DigestMismatchException;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;
import org.jboss.logging.Logger;

/** Admitted artifacts in PostgreSQL, and the Teams that uploaded them. */
@Singleton
final class ArtifactStore {
    private static final Logger LOG = Logger.getLogger(ArtifactStore.class);
    /** Keeps a purge from taking an archive that another Team is just coming to own. */
    private static final String OWNERSHIP = "ownership";

    private static final int SLICE_BYTES = 2 << 20;

    /** What a small artifact counts for against the quota, so that their number is bounded too. */
    private static final int LEAST_CHARGE = 1 << 20;

    private final Database database;
    /** Checking an archive holds it in memory several times over, so large ones take turns. Small ones never wait. */
    private final FairPool<TeamId> largeReads = new FairPool<>(2, 1);

    private final BuildConfig config;

    ArtifactStore(Database database, BuildConfig config) {
        this.config = config;
        this.database = database;
    }

    /** Saving again changes nothing, unless the stored bytes were damaged: then it repairs them. */
    void save(TeamId team, Artifact artifact) {
        byte[] archive = artifact.bytes();
        database.awaitTransaction(session -> Database.serialize(session, OWNERSHIP)
                .chain(() -> requireRoom(session, team, artifact.digest(), archive.length))
                .chain(() -> session.createNativeQuery("""
                        insert into artifacts (digest, archive) values (:digest, :archive)
                        on conflict (digest) do update set archive = excluded.archive
                        where artifacts.archive <> excluded.archive""")
                        .setParameter("digest", artifact.digest().value())
                        .setParameter("archive", archive)
                        .executeUpdate())
                .chain(() -> session.createNativeQuery(
                                "insert into artifact_owners (team, digest) values (:team, :digest)"
                                        + " on conflict (team, digest) do update set uploaded_at = now()")
                        .setParameter("team", team.value())
                        .setParameter("digest", artifact.digest().value())
                        .executeUpdate()));
    }

    private Uni<?> requireRoom(StatelessSession session, TeamId team, Digest digest, int bytes) {
        return session.<Object[]>createNativeQuery("""
                        select cast(coalesce(sum(greatest(octet_length(archive), :least)), 0) as bigint) as used,
                            coalesce(bool_or(digest = :digest), false) as owned
                        from artifacts join artifact_owners using (digest) where team = :team""")
                .setParameter("least", LEAST_CHARGE)
                .setParameter("digest", digest.value())
                .setParameter("team", team.value())
                .getSingleResult()
                .invoke(usage -> {
                    if (!(Boolean) usage[1]
                            && (Long) usage[0] + Math.max(bytes, LEAST_CHARGE)
                                    > (long) config.teamArtifactsMib() << 20) {
                        throw new ProblemException(
                                409,
                                "artifacts-full",
                                "The Team's artifacts would pass " + config.teamArtifactsMib()
                                        + " MiB. Those that are not installed are removed "
                                        + config.unusedRetention().toMinutes()
                                        + " minutes after their last use, so wait or uninstall an Assistant. The operator can raise postern.builds.team-artifacts-mib.");
                    }
                });
    }

    /**
     * Marks the artifacts in {@code keep} as used now, and takes from the Team those that have gone unused for too long.
     * Returns how many archives no other Team had.
     */
    int collect(TeamId team, List<Digest> keep) {
        return database.awaitTransaction(session -> Database.serialize(session, OWNERSHIP)
                .chain(() -> session.createNativeQuery(
                                "update artifact_owners set uploaded_at = now() where team = :team and digest = any (string_to_array(:keep, ','))")
                        .setParameter("team", team.value())
                        .setParameter("keep", keep.stream().map(Digest::value).collect(joining(",")))
                        .executeUpdate())
                .chain(() -> session.createNativeQuery("""
                        with owned as (delete from artifact_owners
                            where team = :team and uploaded_at < now() - cast(:seconds as bigint) * interval '1 second' returning digest)
                        delete from artifacts a using owned where a.digest = owned.digest and not exists (
                            select 1 from artifact_owners o where o.digest = a.digest and o.team <> :team)""")
                        .setParameter("team", team.value())
                        .setParameter("seconds", config.unusedRetention().toSeconds())
                        .executeUpdate()));
    }

    /** Forgets a Team's uploads and translations, and returns how many archives no other Team had. */
    int purge(TeamId team) {
        return database.awaitTransaction(session -> Database.serialize(session, OWNERSHIP)
                .chain(() -> session.createNativeQuery("""
                        with owned as (delete from artifact_owners where team = :team returning digest),
                             translated as (delete from translations where team = :team)
                        delete from artifacts a using owned where a.digest = owned.digest and not exists (
                            select 1 from artifact_owners o where o.digest = a.digest and o.team <> :team)""")
                        .setParameter("team", team.value())
                        .executeUpdate()));
    }

    /** Another Team's artifact is answered exactly like one that does not exist. */
    @SuppressWarnings("try") // The permit is only held.
    <T> T read(TeamId team, Digest digest, Function<Artifact, T> part) {
        List<Integer> lengths = database.awaitStatement(session -> session.createNativeQuery("""
                        select octet_length(archive) from artifacts join artifact_owners using (digest)
                        where team = :team and digest = :digest""", Integer.class)
                .setParameter("team", team.value())
                .setParameter("digest", digest.value())
                .getResultList());
        if (lengths.isEmpty()) {
            throw new ProblemException(
                    404,
                    "artifact-not-found",
                    "This Team has no artifact with that digest; upload the Assistant first.");
        }
        int length = lengths.get(0);
        if (length <= SLICE_BYTES) {
            return part.apply(load(digest, length));
        }
        try (FairPool.Permit turn = largeReads.acquire(team, 1).join()) {
            return part.apply(load(digest, length));
        }
    }

    /** In slices, because one large row would hold up the event loop that decodes it. */
    private Artifact load(Digest digest, int length) {
        ByteBuffer archive = ByteBuffer.allocate(length);
        for (int start = 0; start < length; start += SLICE_BYTES) {
            archive.put(slice(digest, start, Math.min(SLICE_BYTES, length - start)));
        }
        try {
            return Artifact.open(archive.array(), digest);
        } catch (DigestMismatchException e) {
            LOG.error(e.getMessage());
            throw new ProblemException(
                    500,
                    "artifact-corrupt",
                    "The stored artifact no longer matches its digest; install the Assistant again.");
        }
    }

    private byte[] slice(Digest digest, int start, int length) {
        return database.awaitStatement(session -> session.createNativeQuery(
                                "select digest, substr(archive, :first, :length) as archive from artifacts where digest = :digest",
                                StoredArchive.class)
                        .setParameter("first", start + 1)
                        .setParameter("length", length)
                        .setParameter("digest", digest.value())
                        .getSingleResult())
                .archive;
    }
}

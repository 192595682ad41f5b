package dev.postern.controller.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.api.FileView;
import dev.postern.api.StoredFileView;
import dev.postern.api.Views;
import dev.postern.controller.ControllerConfig;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.executor.AttemptHost;
import dev.postern.service.access.Admission;
import dev.postern.service.access.Caller;
import dev.postern.service.limit.FairPool;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.util.Arrays;

/** The files that a Team has uploaded for its Actions, and providers' replies that became files, sealed, until they expire. */
@Singleton
public final class Files {
    public static final int MAX_BYTES = ProviderResponse.MAX_FILE;

    /** Spec v1's limit for a file that is given to an Action's code. */
    private static final int MAX_SANDBOX_BYTES = 8_388_608;

    private static final Pattern NAME = Pattern.compile("(?U)(?!\\s|\\.\\.?$)[^\\x00-\\x1f\\x7f/\\\\\\p{Cs}]+(?<!\\s)");
    /** What a tiny file counts for against the quota, so that their number is bounded too. */
    private static final int LEAST_CHARGE = 4_096;

    /** A file is sealed whole, so reading one holds it in memory. */
    private final FairPool<TeamId> opened = new FairPool<>(4, 1);

    private final Admission admission;
    private final Database database;
    private final Keys keys;
    private final ControllerConfig config;

    Files(Database database, Keys keys, ControllerConfig config, Admission admission) {
        this.admission = admission;
        this.database = database;
        this.keys = keys;
        this.config = config;
    }

    public StoredFileView store(TeamId team, String name, byte[] content) {
        return store(team, name, content, Optional.empty());
    }

    /** With a {@code reader}, the file is a provider's reply, which that caller and any Captain can read. */
    public StoredFileView store(TeamId team, String name, byte[] content, Optional<String> reader) {
        if (name.getBytes(UTF_8).length > 255 || !NAME.matcher(name).matches()) {
            throw ProblemException.badRequest(
                    "A file's name is 1 to 255 bytes, trimmed, with no slash, backslash or control character.");
        }
        if (content.length == 0) {
            throw ProblemException.badRequest("The file is empty.");
        }
        if (content.length > MAX_BYTES) {
            throw new ProblemException(
                    413, "file-too-large", "The file is too large. The limit is " + MAX_BYTES + " bytes.");
        }
        FileRow row = new FileRow();
        row.id = Secret.randomToken().reveal().substring(0, 32);
        row.team = team.value();
        row.reader = reader.orElse(null);
        row.size = Math.max(content.length, LEAST_CHARGE);
        row.expiresAt = Instant.now().plus(config.fileRetention()).truncatedTo(ChronoUnit.SECONDS);
        FileView info = new FileView(
                row.id,
                name,
                MediaTypes.of(content),
                (long) content.length,
                Digest.of(content).hex());
        row.content = Sealed.of(keys, Arrays.concatenate(StrictJson.line(info.toJson()), content), row.identity());
        insertWithinQuota(team, row);
        return new StoredFileView(
                row.id, name, info.mediaType(), info.size(), info.sha256(), Views.time(row.expiresAt));
    }

    public FileView forSandbox(TeamId team, String id) {
        FileRow row = find(team, id);
        if (row.size > MAX_SANDBOX_BYTES) {
            throw new ProblemException(
                    413, "file-too-large", "A Python Action takes a file of at most " + MAX_SANDBOX_BYTES + " bytes.");
        }
        return split(row.open(keys)).file();
    }

    /** The memory for a Team's files to be sent in one request. It waits while the Team has another open. */
    public FairPool.Permit awaitMemory(TeamId team) {
        return opened.acquire(team, 1).join();
    }

    /** A file to send to a provider. The caller holds {@link #awaitMemory}. An agent cannot send another's reply. */
    public AttemptHost.Content toSend(TeamId team, String id, Optional<String> agent) {
        FileRow row = find(team, id);
        if (row.reader != null && !agent.orElse(row.reader).equals(row.reader)) {
            throw notFound();
        }
        return split(row.open(keys));
    }

    /** A provider's reply, for the current request. Its memory is counted until the request has been answered. */
    public AttemptHost.Content reply(TeamId team, String id, Caller caller) {
        admission.moveTo(opened, team);
        FileRow row = find(team, id);
        if (row.reader == null
                || (caller.role().equals(Caller.BRAIN) && !caller.id().equals(row.reader))) {
            throw new ProblemException(
                    404,
                    "file-not-found",
                    "There is no such file to read. Only a provider's reply to your own call can be read, and an upload cannot.");
        }
        return split(row.open(keys));
    }

    private static AttemptHost.Content split(byte[] plain) {
        int start = contentStart(plain);
        return new AttemptHost.Content(
                Views.read(StrictJson.parse(Arrays.copyOf(plain, start)), FileView.class),
                Arrays.copyOfRange(plain, start, plain.length));
    }

    /** The bytes, checked to be those that {@code shown} described to a person. */
    public byte[] content(TeamId team, FileView shown) {
        byte[] content = split(find(team, shown.id()).open(keys)).bytes();
        if (content.length != shown.size() || !Digest.of(content).hex().equals(shown.sha256())) {
            throw new ProblemException(409, "operation-stale", "The file is not the one that was authorized.");
        }
        return content;
    }

    void remove(TeamId team, String id) {
        int removed = database.awaitStatement(
                session -> session.createMutationQuery("delete FileRow where team = :team and id = :id")
                        .setParameter("team", team.value())
                        .setParameter("id", checked(id))
                        .executeUpdate());
        if (removed == 0) {
            throw notFound();
        }
    }

    public void removeExpired() {
        database.awaitStatement(session -> session.createMutationQuery("delete FileRow where expiresAt <= :now")
                .setParameter("now", Instant.now())
                .executeUpdate());
    }

    private void insertWithinQuota(TeamId team, FileRow row) {
        database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> session.createSelectionQuery(
                                "select coalesce(sum(f.size), 0) from FileRow f where f.team = :team", Long.class)
                        .setParameter("team", team.value())
                        .getSingleResult())
                .chain(used -> {
                    if (used + row.size > (long) config.teamFilesMib() << 20) {
                        throw new ProblemException(
                                409,
                                "files-full",
                                "The Team's files would pass " + config.teamFilesMib()
                                        + " MiB; remove some, or wait until they expire.");
                    }
                    return session.insert(row);
                }));
    }

    private FileRow find(TeamId team, String id) {
        FileRow row = database.awaitStatement(session -> session.get(FileRow.class, checked(id)));
        if (row == null || !row.team.equals(team.value()) || !row.expiresAt.isAfter(Instant.now())) {
            throw notFound();
        }
        return row;
    }

    private static int contentStart(byte[] plain) {
        int at = 0;
        while (plain[at] != '\n') {
            at++;
        }
        return at + 1;
    }

    private static String checked(String id) {
        if (!id.matches("[0-9a-f]{32}")) {
            throw notFound();
        }
        return id;
    }

    private static ProblemException notFound() {
        return new ProblemException(
                404, "file-not-found", "The Team has no such file, or it expired; upload it again.");
    }
}

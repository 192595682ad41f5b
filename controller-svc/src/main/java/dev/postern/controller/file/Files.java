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
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.bouncycastle.util.Arrays;

/** The files that a Team has uploaded for its Actions, sealed, until they expire. */
@Singleton
public final class Files {
    public static final int MAX_BYTES = 8_388_608;

    private static final Pattern NAME = Pattern.compile("(?U)(?!\\s|\\.\\.?$)[^\\x00-\\x1f\\x7f/\\\\\\p{Cs}]+(?<!\\s)");
    /** What a tiny file counts for against the quota, so that their number is bounded too. */
    private static final int LEAST_CHARGE = 4_096;

    private final Database database;
    private final Keys keys;
    private final ControllerConfig config;

    Files(Database database, Keys keys, ControllerConfig config) {
        this.database = database;
        this.keys = keys;
        this.config = config;
    }

    public StoredFileView store(TeamId team, String name, byte[] content) {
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

    public FileView info(TeamId team, String id) {
        byte[] plain = open(team, id);
        return Views.read(StrictJson.parse(Arrays.copyOf(plain, contentStart(plain))), FileView.class);
    }

    /** The bytes, checked to be those that {@code shown} described to a person. */
    public byte[] content(TeamId team, FileView shown) {
        byte[] plain = open(team, shown.id());
        byte[] content = Arrays.copyOfRange(plain, contentStart(plain), plain.length);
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

    private byte[] open(TeamId team, String id) {
        FileRow row = database.awaitStatement(session -> session.get(FileRow.class, checked(id)));
        if (row == null || !row.team.equals(team.value()) || !row.expiresAt.isAfter(Instant.now())) {
            throw notFound();
        }
        return row.open(keys);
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

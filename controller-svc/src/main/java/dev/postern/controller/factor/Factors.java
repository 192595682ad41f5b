package dev.postern.controller.factor;

import dev.postern.api.TotpSeedView;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import jakarta.persistence.LockModeType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.bouncycastle.util.encoders.Base32;

/** The factors that {@code auth:password} and {@code auth:totp} requests are checked against. */
@Singleton
public final class Factors {
    static final String PASSWORD = "password";
    static final String TOTP = "totp";

    private static final int FREE_TRIES = 5;
    private static final Duration LOCK_TIME = Duration.ofMinutes(15);

    private final Password password = new Password();
    private final Database database;
    private final Keys keys;

    Factors(Database database, Keys keys) {
        this.database = database;
        this.keys = keys;
    }

    public List<String> enrolled(TeamId team) {
        return database.awaitStatement(session -> session.createSelectionQuery(
                        "select key.kind from FactorRow where key.team = :team order by key.kind", String.class)
                .setParameter("team", team.value())
                .getResultList());
    }

    /** {@code current} proves the factor that is replaced. Only the operator may {@code reset} one without it. */
    public void enrolPassword(TeamId team, Secret value, Optional<Secret> current, boolean reset) {
        if (!value.reveal().matches("[^\\p{Cc}\\p{Cs}]{12,1024}")) {
            throw ProblemException.badRequest("\"password\" must be 12 to 1024 characters, none of them a control.");
        }
        current.ifPresent(proof -> require(team, PASSWORD, proof));
        enrol(team, PASSWORD, password.enrol(value), current.isPresent() || reset);
    }

    /** As {@link #enrolPassword}, with a new seed. */
    public TotpSeedView enrolTotp(TeamId team, Optional<Secret> current, boolean reset) {
        current.ifPresent(proof -> require(team, TOTP, proof));
        byte[] seed = Totp.newSeed();
        enrol(team, TOTP, seed, current.isPresent() || reset);
        return describe(team, seed);
    }

    /** A new key, which counts for nothing until {@link #confirmTotp}. */
    public TotpSeedView proposeTotp(TeamId team) {
        return describe(team, Totp.newSeed());
    }

    /** Enrols a key only if {@code code} shows that the app has it. {@code current} proves the one that it replaces. */
    public void confirmTotp(TeamId team, Secret key, Secret code, Optional<Secret> current) {
        byte[] seed = key.reveal().matches("[A-Z2-7]{32}") ? Base32.decode(key.reveal()) : Totp.newSeed();
        long step = new Totp()
                .verify(seed, code, Instant.now())
                .orElseThrow(
                        () -> new ProblemException(
                                403,
                                "factor-rejected",
                                "This is not the code of the new key, so nothing was changed. Check the time on your phone, and enter the code that it shows now."));
        current.ifPresent(proof -> require(team, TOTP, proof));
        enrol(team, TOTP, seed, current.isPresent());
        pass(new FactorRow.Key(team.value(), TOTP), step);
    }

    public void clear(TeamId team) {
        database.awaitStatement(session -> session.createMutationQuery("delete FactorRow where key.team = :team")
                .setParameter("team", team.value())
                .executeUpdate());
    }

    private static TotpSeedView describe(TeamId team, byte[] seed) {
        String key = Base32.toBase32String(seed);
        return new TotpSeedView(TOTP, key, "otpauth://totp/Postern:" + team + "?secret=" + key + "&issuer=Postern");
    }

    /** Returns only if the proof is right. {@code kind} is {@code password} or {@code totp}. */
    public void require(TeamId team, String kind, Secret proof) {
        FactorRow.Key key = new FactorRow.Key(team.value(), kind);
        FactorRow row = countTry(key);
        Factor factor = kind.equals(TOTP) ? new Totp() : password;
        OptionalLong step = factor.verify(row.open(keys), proof, row.triedAt);
        if (step.isEmpty() || !pass(key, step.getAsLong())) {
            throw new ProblemException(
                    403,
                    "factor-rejected",
                    (kind.equals(TOTP) ? "The code is wrong or already used." : "The password is wrong.")
                            + " Tries left before a " + LOCK_TIME.toMinutes() + " minute lock: "
                            + Math.max(0, FREE_TRIES - row.failures) + ".");
        }
    }

    private void enrol(TeamId team, String kind, byte[] kept, boolean mayReplace) {
        FactorRow row = new FactorRow();
        row.key = new FactorRow.Key(team.value(), kind);
        row.kept = Sealed.of(keys, kept, row.key);
        row.triedAt = Instant.EPOCH;
        database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> session.get(FactorRow.class, row.key))
                .chain(existing -> {
                    if (existing != null && !mayReplace) {
                        throw new ProblemException(
                                409,
                                "factor-enrolled",
                                "This factor is already enrolled. To replace it, give the current password or code, or ask the operator to reset it.");
                    }
                    return existing == null ? session.insert(row) : session.update(row);
                }));
    }

    /** Counts a try as failed before it is checked, so that parallel guesses get no more tries than serial ones. */
    private FactorRow countTry(FactorRow.Key key) {
        return database.awaitTransaction(session -> session.get(FactorRow.class, key, LockModeType.PESSIMISTIC_WRITE)
                .chain(row -> {
                    if (row == null) {
                        throw new ProblemException(
                                409, "factor-missing", "The Captain has not enrolled a " + key.kind() + " factor.");
                    }
                    Instant now = Instant.now();
                    Duration locked = Duration.between(now, row.triedAt.plus(LOCK_TIME));
                    if (row.failures >= FREE_TRIES && !locked.isNegative()) {
                        throw ProblemException.tooMany("factor-locked", "There were too many wrong tries.", locked);
                    }
                    row.failures++;
                    row.triedAt = now;
                    return session.update(row).replaceWith(row);
                }));
    }

    private boolean pass(FactorRow.Key key, long step) {
        return database.awaitStatement(session -> session.createMutationQuery("""
                                update FactorRow set failures = 0, lastStep = :step
                                where key = :key and (lastStep = 0 or lastStep < :step)""")
                        .setParameter("key", key)
                        .setParameter("step", step)
                        .executeUpdate())
                == 1;
    }
}

package dev.postern.controller.passkey;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.PasskeyView;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** A Team's passkeys, and the proofs that they give. A proof answers one challenge, made for one purpose. */
@Singleton
public final class Passkeys {

    private static final String SIGN_IN = "sign-in";

    private final Database database;
    private final RelyingParty party;
    private final Challenges challenges;

    Passkeys(Database database, RelyingParty party, Challenges challenges) {
        this.challenges = challenges;
        this.database = database;
        this.party = party;
    }

    public ObjectNode challengeToSignIn() {
        return party.requestOptions(challenges.issue(SIGN_IN), List.of());
    }

    public Passkey signIn(JsonNode proof) {
        return verify(SIGN_IN, Optional.empty(), proof);
    }

    /** Options for a proof by one of the Team's passkeys, which will serve {@code purpose} and nothing else. */
    public ObjectNode challenge(TeamId team, String purpose) {
        return party.requestOptions(challenges.issue(team + " " + purpose), credentialIds(team));
    }

    /** Returns only if a Captain's passkey has answered a {@link #challenge} for this purpose, which it uses up. */
    public void require(TeamId team, String purpose, JsonNode proof) {
        if (!requireAnyones(team, purpose, proof).role().equals(Caller.CAPTAIN)) {
            throw RelyingParty.rejected("it is an approver's, and this needs a Captain's");
        }
    }

    /** The same for a passkey of any role. */
    public Passkey requireAnyones(TeamId team, String purpose, JsonNode proof) {
        return verify(team + " " + purpose, Optional.of(team), proof);
    }

    public List<PasskeyView> describe(TeamId team) {
        return list(team).stream().map(PasskeyRow::view).toList();
    }

    public void rename(TeamId team, String id, String label) {
        requireLabel(label);
        if (database.awaitStatement(session -> session.createMutationQuery(
                                "update PasskeyRow set label = :label where id = :id and team = :team")
                        .setParameter("label", label)
                        .setParameter("id", id)
                        .setParameter("team", team.value())
                        .executeUpdate())
                == 0) {
            throw new ProblemException(404, "passkey-not-found", "The Team has no such passkey.");
        }
    }

    static void requireLabel(String label) {
        Grammar.line(80).fault(label).ifPresent(fault -> {
            throw ProblemException.badRequest("The passkey's name " + fault + ".");
        });
    }

    /** Ends its sessions too. {@code keepOne} refuses to remove the last, after which only the operator could help. */
    public void remove(TeamId team, String id, boolean keepOne) {
        database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> rowsOf(session, team))
                .chain(rows -> {
                    PasskeyRow named = rows.stream()
                            .filter(row -> row.id.equals(id))
                            .findFirst()
                            .orElseThrow(() ->
                                    new ProblemException(404, "passkey-not-found", "The Team has no such passkey."));
                    if (keepOne
                            && named.isCaptains()
                            && rows.stream().filter(PasskeyRow::isCaptains).count() == 1) {
                        throw new ProblemException(
                                409, "last-passkey", "This is the only passkey of a Captain. Add another first.");
                    }
                    // Its holder may have made an enrolment link, which must not outlive it.
                    return session.delete(named).chain(() -> deleteOf(session, "TicketRow", team));
                }));
    }

    /** Removes every passkey, session and open link of a Team. */
    void reset(TeamId team) {
        database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> deleteOf(session, "TicketRow", team))
                .chain(() -> deleteOf(session, "PasskeyRow", team)));
    }

    Set<String> teamsWithOne() {
        return Set.copyOf(database.awaitStatement(session -> session.createSelectionQuery(
                        "select distinct team from PasskeyRow where role = 'captain'", String.class)
                .getResultList()));
    }

    List<String> credentialIds(TeamId team) {
        return list(team).stream().map(row -> row.credentialId).toList();
    }

    private static Uni<List<PasskeyRow>> rowsOf(StatelessSession session, TeamId team) {
        return session.createSelectionQuery("from PasskeyRow where team = :team order by createdAt", PasskeyRow.class)
                .setParameter("team", team.value())
                .getResultList();
    }

    private static Uni<Integer> deleteOf(StatelessSession session, String entity, TeamId team) {
        return session.createMutationQuery("delete " + entity + " where team = :team")
                .setParameter("team", team.value())
                .executeUpdate();
    }

    private Passkey verify(String purpose, Optional<TeamId> team, JsonNode proof) {
        return challenges.spend(purpose, proof, challenge -> verifyAnswer(challenge, team, proof));
    }

    private Passkey verifyAnswer(String challenge, Optional<TeamId> team, JsonNode proof) {
        PasskeyRow row = Optional.of(proof.path("id").asText())
                .filter(id -> id.matches("[A-Za-z0-9_-]{1,1400}"))
                .map(id -> database.awaitStatement(session -> session.createSelectionQuery(
                                "from PasskeyRow where credentialId = :id", PasskeyRow.class)
                        .setParameter("id", id)
                        .getSingleResultOrNull()))
                .filter(found -> team.map(TeamId::value).orElse(found.team).equals(found.team))
                .orElseThrow(() -> RelyingParty.rejected("it is not enrolled here, or has been removed"));
        long counter = party.verify(
                proof, challenge, new RelyingParty.Registered(row.credentialId, row.attestation, row.counter));
        // Compared once more as it is written, so that a clone cannot pass beside the original.
        int updated = database.awaitStatement(session -> session.createMutationQuery(
                        "update PasskeyRow set counter = :counter, usedAt = :now where id = :id and (counter < :counter or counter = 0)")
                .setParameter("counter", counter)
                .setParameter("now", Instant.now())
                .setParameter("id", row.id)
                .executeUpdate());
        if (updated == 0) {
            throw RelyingParty.rejected("it was used or removed at the same moment; try again");
        }
        return row.passkey();
    }

    private List<PasskeyRow> list(TeamId team) {
        return database.awaitStatement(session -> rowsOf(session, team));
    }
}

package dev.postern.controller.passkey;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.EnrolmentView;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** The one way to a new passkey: a link that works once. No token of a Team can make one. */
@Singleton
public final class Enrolments {
    /** The purpose of a link's ticket, by the role that it gives. */
    private static final Map<String, String> LINKS = Map.of(Caller.CAPTAIN, "link", Caller.APPROVER, "approver-link");

    private static final Duration LINK_LIFETIME = Duration.ofHours(1);
    private static final int MAX_PER_TEAM = 32;

    private final Database database;
    private final Tickets tickets;
    private final Passkeys passkeys;
    private final RelyingParty party;
    private final Teams teams;
    private final AdminAddress admin;
    private final Challenges challenges;

    Enrolments(
            Database database,
            Tickets tickets,
            Passkeys passkeys,
            RelyingParty party,
            Teams teams,
            AdminAddress admin,
            Challenges challenges) {
        this.challenges = challenges;
        this.database = database;
        this.tickets = tickets;
        this.passkeys = passkeys;
        this.party = party;
        this.teams = teams;
        this.admin = admin;
    }

    /** A link for a Team, or one whose holder names a new Team. Its secret is in the fragment, which no log gets. */
    public EnrolmentView invite(Optional<TeamId> team) {
        return invite(team, Caller.CAPTAIN);
    }

    public EnrolmentView invite(Optional<TeamId> team, String role) {
        if (!LINKS.containsKey(role)) {
            throw ProblemException.badRequest("\"role\" must be captain or approver.");
        }
        return new EnrolmentView(
                team.map(TeamId::value),
                admin.of("/enrol") + team.map(id -> "?team=" + id).orElse("")
                        + (role.equals(Caller.CAPTAIN) ? "" : "&role=" + role) + "#"
                        + tickets.issue(purposeFor(role), team, LINK_LIFETIME).reveal());
    }

    private static String purposeFor(String role) {
        return Objects.requireNonNull(LINKS.get(role));
    }

    private String roleOf(Secret link) {
        return LINKS.keySet().stream()
                .filter(role -> tickets.peek(purposeFor(role), link).isPresent())
                .findFirst()
                .orElseThrow(Enrolments::linkInvalid);
    }

    /** Throws unless the link can still enrol a passkey. */
    public void check(Secret link) {
        teamOf(link).ifPresent(team -> requireRoom(passkeys.credentialIds(team).size()));
    }

    /** Options for making a passkey. {@code newTeam} counts only with a link that names no Team. */
    public ObjectNode challenge(Secret link, String newTeam, Optional<String> label) {
        // Whatever can be refused is refused now, before the device has made a passkey that would then be of no use.
        label.ifPresent(Passkeys::requireLabel);
        check(link);
        Optional<TeamId> existing = teamOf(link);
        TeamId team = existing.orElseGet(() -> new TeamId(newTeam));
        if (existing.isEmpty() && teams.all().contains(team)) {
            throw Teams.exists();
        }
        return party.creationOptions(
                challenges.issue(purpose(link)),
                // Random, since an authenticator replaces a passkey with the same handle, even one of another local
                // Space.
                Secret.randomBase64Url(16).reveal(),
                team + " at " + admin.origin().getAuthority(),
                passkeys.credentialIds(team));
    }

    /** The link is used up only if this succeeds, and a Captain's takes the other open links for Captains with it. {@code proven} is told just before. */
    public Passkey enrol(Secret link, String newTeam, String label, JsonNode response, Consumer<Passkey> proven) {
        Passkeys.requireLabel(label);
        Optional<TeamId> existing = teamOf(link);
        TeamId team = existing.orElseGet(() -> new TeamId(newTeam));
        RelyingParty.Registered made =
                challenges.spend(purpose(link), response, challenge -> party.register(response, challenge));
        PasskeyRow row = new PasskeyRow();
        row.id = "passkey-" + Secret.randomToken().reveal().substring(0, 12);
        row.team = team.value();
        row.label = label;
        row.role = roleOf(link);
        row.credentialId = made.id();
        row.attestation = made.record();
        row.counter = made.counter();
        row.createdAt = Instant.now();
        row.usedAt = row.createdAt;
        Passkey passkey = row.passkey();
        proven.accept(passkey);
        database.awaitTransaction(session -> (existing.isEmpty()
                        ? Teams.insert(session, team)
                        : Teams.lock(session, team))
                .chain(() -> Tickets.take(session, purposeFor(row.role), link))
                .chain(taken ->
                        taken ? requireRoom(session, row) : Uni.createFrom().failure(linkInvalid()))
                .chain(() -> row.isCaptains()
                        ? session.createMutationQuery("delete TicketRow where team = :team and purpose = :purpose")
                                .setParameter("team", row.team)
                                .setParameter("purpose", purposeFor(row.role))
                                .executeUpdate()
                        : Uni.createFrom().item(0))
                .chain(() -> session.insert(row)));
        return passkey;
    }

    private static Uni<List<PasskeyRow>> requireRoom(StatelessSession session, PasskeyRow wanted) {
        return session.createSelectionQuery(
                        "from PasskeyRow where team = :team or credentialId = :id", PasskeyRow.class)
                .setParameter("team", wanted.team)
                .setParameter("id", wanted.credentialId)
                .getResultList()
                .invoke(rows -> {
                    if (rows.stream().anyMatch(row -> row.credentialId.equals(wanted.credentialId))) {
                        throw RelyingParty.rejected("it is enrolled already");
                    }
                    requireRoom(rows.size());
                });
    }

    private static void requireRoom(int enrolled) {
        if (enrolled >= MAX_PER_TEAM) {
            throw new ProblemException(
                    409, "too-many-passkeys", "A Team may have " + MAX_PER_TEAM + " passkeys; remove one first.");
        }
    }

    private Optional<TeamId> teamOf(Secret link) {
        return Optional.ofNullable(
                        tickets.peek(purposeFor(roleOf(link)), link).orElseThrow(Enrolments::linkInvalid).team)
                .map(TeamId::new);
    }

    private static String purpose(Secret link) {
        return "enrol " + link.digest().hex();
    }

    private static ProblemException linkInvalid() {
        return new ProblemException(
                403,
                "link-invalid",
                "This link is used, has expired, or is incomplete. The operator makes a new one with `postern passkey link TEAM`.");
    }
}

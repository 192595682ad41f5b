package dev.postern.controller.passkey;

import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.EnrolmentListView;
import dev.postern.api.EnrolmentView;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The links that a Space which has just started needs, so that every Captain has a way into the Admin. */
@Path("/v1/enrolments")
public final class WelcomeResource {
    private static final int MAX_LINKS = 20;

    private final Teams teams;
    private final Passkeys passkeys;
    private final Enrolments enrolments;
    private final AdminAddress admin;

    WelcomeResource(Teams teams, Passkeys passkeys, Enrolments enrolments, AdminAddress admin) {
        this.teams = teams;
        this.passkeys = passkeys;
        this.enrolments = enrolments;
        this.admin = admin;
    }

    /** A link for each Team that has no passkey or, in a Space without Teams, one that creates the first. */
    @POST
    @Endpoint(name = "passkey.invite", callers = OPERATOR, mutates = true)
    public JsonNode invite() {
        Set<TeamId> all = teams.all();
        Set<String> enrolled = passkeys.teamsWithOne();
        List<EnrolmentView> links = all.isEmpty()
                ? List.of(enrolments.invite(Optional.empty()))
                : all.stream()
                        .filter(team -> !enrolled.contains(team.value()))
                        .sorted(Comparator.comparing(TeamId::value))
                        .limit(MAX_LINKS)
                        .map(team -> enrolments.invite(Optional.of(team)))
                        .toList();
        return new EnrolmentListView(admin.of(""), links).toJson();
    }
}

package dev.postern.controller.passkey;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.PasskeyListView;
import dev.postern.controller.factor.Factors;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** Where the operator lets Captains into the Admin, and helps one who has lost a passkey. */
@Path("/v1/teams/{team}/passkeys")
public final class PasskeyResource {
    private final Teams teams;
    private final Passkeys passkeys;
    private final Enrolments enrolments;
    private final Factors factors;

    PasskeyResource(Teams teams, Passkeys passkeys, Enrolments enrolments, Factors factors) {
        this.factors = factors;
        this.teams = teams;
        this.passkeys = passkeys;
        this.enrolments = enrolments;
    }

    @GET
    @Endpoint(
            name = "passkey.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return new PasskeyListView(passkeys.describe(teams.existing(team))).toJson();
    }

    @POST
    @Endpoint(name = "passkey.invite", callers = OPERATOR, mutates = true)
    public JsonNode invite(String team, JsonBody body) {
        Members request = body.members("reset", "role", "clear_factors");
        boolean reset = request.optionalBool("reset").orElse(false);
        TeamId owner = teams.existing(team);
        if (reset) {
            passkeys.reset(owner);
        }
        if (request.optionalBool("clear_factors").orElse(false)) {
            factors.clear(owner);
        }
        return enrolments
                .invite(Optional.of(owner), request.optionalText("role").orElse(CAPTAIN))
                .toJson();
    }

    @DELETE
    @Path("{id}")
    @Endpoint(name = "passkey.remove", callers = OPERATOR, mutates = true)
    public JsonNode remove(String team, String id) {
        passkeys.remove(new TeamId(team), id, false);
        return StrictJson.object().put("id", id).put("status", "removed");
    }
}

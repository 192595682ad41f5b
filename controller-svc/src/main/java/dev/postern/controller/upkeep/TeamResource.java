package dev.postern.controller.upkeep;

import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.NewTeamView;
import dev.postern.controller.passkey.Enrolments;
import dev.postern.controller.team.IssuedToken;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Where the operator creates Teams. */
@Path("/v1/teams")
public final class TeamResource {
    private final Teams teams;
    private final Enrolments enrolments;
    private final Exchange exchange;

    TeamResource(Teams teams, Enrolments enrolments, Exchange exchange) {
        this.enrolments = enrolments;
        this.teams = teams;
        this.exchange = exchange;
    }

    @POST
    @ResponseStatus(201)
    @Endpoint(name = "team.create", callers = OPERATOR, mutates = true)
    public JsonNode create(JsonBody body) {
        TeamId team = new TeamId(body.members("team").text("team"));
        exchange.about(team.value());
        List<IssuedToken> tokens = teams.create(team);
        return NewTeamView.of(
                        team.value(),
                        tokens.get(0).value().reveal(),
                        tokens.get(1).value().reveal())
                .withEnrolmentUrl(enrolments.invite(Optional.of(team)).enrolmentUrl())
                .toJson();
    }
}

package dev.postern.controller.factor;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.FactorListView;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;

/** Enrolment. A token alone cannot replace a factor, or the factor would prove no more than the token does. */
@Path("/v1/teams/{team}/factors")
public final class FactorResource {
    private final Teams teams;
    private final Factors factors;
    private final Exchange exchange;

    FactorResource(Teams teams, Factors factors, Exchange exchange) {
        this.teams = teams;
        this.factors = factors;
        this.exchange = exchange;
    }

    @GET
    @Endpoint(
            name = "factor.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(String team) {
        return new FactorListView(factors.enrolled(teams.existing(team))).toJson();
    }

    @POST
    @Path("password")
    @Endpoint(
            name = "factor.password.enrol",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode enrolPassword(String team, JsonBody body) {
        Members request = body.members("password", "current");
        factors.enrolPassword(
                teams.existing(team), new Secret(request.text("password")), current(request), isOperator());
        return StrictJson.object().put("factor", Factors.PASSWORD);
    }

    @POST
    @Path("totp")
    @Endpoint(
            name = "factor.totp.enrol",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode enrolTotp(String team, JsonBody body) {
        return factors.enrolTotp(teams.existing(team), current(body.members("current")), isOperator())
                .toJson();
    }

    private static Optional<Secret> current(Members request) {
        return request.optionalText("current").map(Secret::new);
    }

    private boolean isOperator() {
        return exchange.caller().role().equals(OPERATOR);
    }
}

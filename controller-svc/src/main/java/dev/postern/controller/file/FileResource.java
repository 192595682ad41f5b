package dev.postern.controller.file;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.limit.Limits;
import dev.postern.controller.limit.Place;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Exchange;
import dev.postern.service.access.Operation;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.io.InputStream;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Where files are handed in for Actions. No route gives one back. */
@Path("/v1/teams/{team}/files")
public final class FileResource {
    private final Teams teams;
    private final Files files;
    private final Limits limits;
    private final Exchange exchange;

    FileResource(Teams teams, Files files, Limits limits, Exchange exchange) {
        this.teams = teams;
        this.files = files;
        this.limits = limits;
        this.exchange = exchange;
    }

    @POST
    @ResponseStatus(201)
    @Operation(
            name = "file.upload",
            callers = {BRAIN, CAPTAIN, OPERATOR},
            mutates = true)
    @SuppressWarnings("try") // The place counts the upload against the Team's rate.
    public JsonNode upload(
            String team,
            @QueryParam("name") @DefaultValue("") String name,
            @MaxBytes(value = Files.MAX_BYTES, json = false) InputStream content)
            throws IOException {
        TeamId owner = teams.existing(team);
        try (Place place = limits.enter(owner)) {
            JsonNode stored = files.store(owner, name, content.readAllBytes());
            exchange.about(owner + "/" + stored.path("id").asText());
            return stored;
        }
    }

    @DELETE
    @Path("{id}")
    @Operation(
            name = "file.remove",
            callers = {BRAIN, CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String id) {
        files.remove(new TeamId(team), id);
        return StrictJson.object().put("id", id).put("status", "removed");
    }
}

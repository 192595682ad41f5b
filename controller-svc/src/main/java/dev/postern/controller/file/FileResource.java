package dev.postern.controller.file;

import static dev.postern.service.access.Caller.BRAIN;
import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.StoredFileView;
import dev.postern.controller.limit.QueuePermit;
import dev.postern.controller.limit.TeamLimits;
import dev.postern.controller.team.Teams;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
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
    private final TeamLimits limits;
    private final Exchange exchange;

    FileResource(Teams teams, Files files, TeamLimits limits, Exchange exchange) {
        this.teams = teams;
        this.files = files;
        this.limits = limits;
        this.exchange = exchange;
    }

    @POST
    @ResponseStatus(201)
    @Endpoint(
            name = "file.upload",
            callers = {BRAIN, CAPTAIN, OPERATOR},
            mutates = true)
    @SuppressWarnings("try") // The permit counts the upload against the Team's rate.
    public JsonNode upload(
            String team,
            @QueryParam("name") @DefaultValue("") String name,
            @MaxBytes(value = Files.MAX_BYTES, json = false) InputStream content)
            throws IOException {
        TeamId owner = teams.existing(team);
        try (QueuePermit permit = limits.enter(owner)) {
            StoredFileView stored = files.store(owner, name, content.readAllBytes());
            exchange.about(owner + "/" + stored.id());
            return stored.toJson();
        }
    }

    @DELETE
    @Path("{id}")
    @Endpoint(
            name = "file.remove",
            callers = {BRAIN, CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode remove(String team, String id) {
        files.remove(new TeamId(team), id);
        return StrictJson.object().put("id", id).put("status", "removed");
    }
}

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
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Where files are handed in for Actions. Only a provider's reply can be read back. */
@Path("/v1/teams/{team}/files")
public final class FileResource {
    private static final Pattern RANGE = Pattern.compile("bytes=([0-9]{1,9})-([0-9]{0,9})");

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

    /** A {@code Range} that is not one range within the file is ignored, as HTTP allows. */
    @GET
    @Path("{id}")
    @Endpoint(
            name = "file.read",
            callers = {BRAIN, CAPTAIN, OPERATOR})
    public Response read(String team, String id, @HeaderParam("Range") @DefaultValue("") String range) {
        byte[] bytes = files.reply(new TeamId(team), id, exchange.caller()).bytes();
        Response.ResponseBuilder response = Response.ok(bytes, MediaType.APPLICATION_OCTET_STREAM)
                .header("Accept-Ranges", "bytes")
                .header("Content-Disposition", "attachment");
        Matcher asked = RANGE.matcher(range);
        if (asked.matches()) {
            int from = Integer.parseInt(asked.group(1));
            int to = asked.group(2).isEmpty()
                    ? bytes.length
                    : Math.min(bytes.length, Integer.parseInt(asked.group(2)) + 1);
            if (from < to) {
                response.status(206)
                        .entity(Arrays.copyOfRange(bytes, from, to))
                        .header("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + bytes.length);
            }
        }
        return response.build();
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

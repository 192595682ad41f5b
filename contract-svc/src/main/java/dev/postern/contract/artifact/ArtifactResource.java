package dev.postern.contract.artifact;

import static dev.postern.service.access.Caller.CONTROLLER;
import static dev.postern.service.access.Caller.EGRESS;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.builder.Built;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.source.Ustar;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** Artifacts: the controller has them built and fetches them to run, and egress-svc reads what they may call. */
@Path("/v1/teams/{team}/artifacts")
public final class ArtifactResource {
    private static final int MAX_UPLOAD_BYTES = 40 << 20;
    private static final int MAX_LIST_BYTES = 4 << 20;

    private final BuildQueue builds;
    private final ArtifactStore store;
    private final DeclarationStore declarations;
    private final Exchange exchange;

    ArtifactResource(BuildQueue builds, ArtifactStore store, DeclarationStore declarations, Exchange exchange) {
        this.builds = builds;
        this.store = store;
        this.declarations = declarations;
        this.exchange = exchange;
    }

    @POST
    @Consumes({SourcePackage.MEDIA_TYPE, Submission.MEDIA_TYPE, SourcePackage.FOLDER_MEDIA_TYPE})
    @Endpoint(name = "artifact.build", callers = CONTROLLER, mutates = true)
    public JsonNode build(
            String team, HttpHeaders headers, @MaxBytes(value = MAX_UPLOAD_BYTES, json = false) byte[] upload) {
        TeamId owner = new TeamId(team);
        boolean staged = MediaType.valueOf(Submission.MEDIA_TYPE).isCompatible(headers.getMediaType());
        boolean folder = MediaType.valueOf(SourcePackage.FOLDER_MEDIA_TYPE).isCompatible(headers.getMediaType());
        Built built = builds.build(
                owner,
                builder -> staged
                        ? builder.rebuild(Submission.read(upload))
                        : folder
                                ? builder.buildFolder(Ustar.read(upload).stream()
                                        .filter(entry -> entry.type() == Ustar.FILE)
                                        .collect(toMap(Ustar.Entry::path, Ustar.Entry::content)))
                                : builder.build(SourcePackage.read(upload)));
        declarations.save(built.artifact());
        Digest digest = built.artifact().digest();
        exchange.about(owner + "/" + digest);
        return StrictJson.object().put("digest", digest.value()).set("warnings", StrictJson.strings(built.warnings()));
    }

    @GET
    @Path("{digest}/archive")
    @Endpoint(name = "artifact.read", callers = CONTROLLER)
    public Response archive(String team, String digest) {
        return Response.ok(store.read(new TeamId(team), new Digest(digest), Artifact::bytes), "application/x-tar")
                .build();
    }

    @GET
    @Path("{digest}/policy")
    @Endpoint(
            name = "policy.read",
            callers = {CONTROLLER, EGRESS})
    public JsonNode policy(String team, String digest) {
        JsonNode all = declarations.read(new TeamId(team), new Digest(digest));
        // The schemas of an imported Assistant can take megabytes, and no verdict needs them.
        return exchange.caller().role().equals(EGRESS) ? ((ObjectNode) all).without("details") : all;
    }

    @POST
    @Path("collection")
    @Endpoint(name = "artifact.collect", callers = CONTROLLER, mutates = true)
    public JsonNode collect(String team, @MaxBytes(MAX_LIST_BYTES) JsonBody body) {
        List<Digest> keep =
                body.members("keep").texts("keep").stream().map(Digest::new).toList();
        return StrictJson.object().put("removed", store.collect(new TeamId(team), keep));
    }
}

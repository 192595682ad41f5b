package dev.postern.controller.install;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.ReviewView;
import dev.postern.api.Views;
import dev.postern.controller.team.Teams;
import dev.postern.review.Review;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.peer.ProviderDirectory;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;

/** Where an Assistant is built and reviewed. Nothing here installs it. */
@Path("/v1/teams/{team}/artifacts")
public final class ReviewResource {
    private static final int MAX_UPLOAD_BYTES = 40 << 20;

    private final Teams teams;
    private final Artifacts artifacts;
    private final Installs installs;
    private final ProviderDirectory providers;
    private final Builds builds;

    ReviewResource(Teams teams, Artifacts artifacts, Installs installs, ProviderDirectory providers, Builds builds) {
        this.builds = builds;
        this.teams = teams;
        this.artifacts = artifacts;
        this.installs = installs;
        this.providers = providers;
    }

    @POST
    @Consumes({SourcePackage.MEDIA_TYPE, Submission.MEDIA_TYPE})
    @Endpoint(
            name = "artifact.build",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode build(
            String team, HttpHeaders headers, @MaxBytes(value = MAX_UPLOAD_BYTES, json = false) InputStream body)
            throws IOException {
        TeamId owner = teams.existing(team);
        byte[] upload = body.readAllBytes();
        if (upload.length > MAX_UPLOAD_BYTES) {
            throw new ProblemException(413, "body-too-large", "The upload is too large. The limit is 40 MiB.");
        }
        boolean staged = MediaType.valueOf(Submission.MEDIA_TYPE).isCompatible(headers.getMediaType());
        Builds.Built built = builds.build(owner, staged ? Submission.MEDIA_TYPE : SourcePackage.MEDIA_TYPE, upload);
        return review(owner, built.digest())
                .withWarnings(Views.unlessEmpty(built.warnings()))
                .toJson();
    }

    @GET
    @Path("{digest}")
    @Endpoint(
            name = "artifact.review",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode read(String team, String digest) {
        return review(new TeamId(team), new Digest(digest)).toJson();
    }

    private ReviewView review(TeamId team, Digest digest) {
        Admitted artifact = artifacts.owned(team, digest);
        return new Review(
                        artifact,
                        installs.find(team, artifact.policy().manifest().id()).map(Install::artifact),
                        providers.admit(artifact.policy().manifest()))
                .view();
    }
}

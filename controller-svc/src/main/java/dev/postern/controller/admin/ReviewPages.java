package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ChangeView;
import dev.postern.api.ReviewView;
import dev.postern.controller.install.Basis;
import dev.postern.controller.install.Binder;
import dev.postern.controller.install.Builds;
import dev.postern.controller.install.Install;
import dev.postern.controller.install.Installs;
import dev.postern.controller.install.Proposal;
import dev.postern.review.Terms;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.service.body.MaxBytes;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.admission.Bindings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Pins;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.source.SourceSurvey;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** From an upload or a rollback to an install. What is applied is the plan that the page showed, or a narrower one. */
@Path("/admin/teams/{team}/reviews")
public final class ReviewPages {
    /** The largest source package, in base64, with its paths. */
    private static final int MAX_FOLDER_BYTES = 48 << 20;

    private final Pages pages;
    private final Installs installs;
    private final Builds builds;
    private final Binder binder;
    private final AdminSession adminSession;
    private final Exchange exchange;

    ReviewPages(
            Pages pages,
            Installs installs,
            Builds builds,
            AdminSession adminSession,
            Exchange exchange,
            Binder binder) {
        this.binder = binder;
        this.exchange = exchange;
        this.adminSession = adminSession;
        this.builds = builds;
        this.pages = pages;
        this.installs = installs;
    }

    /** The body has each file's content in base64, by its path within the project. */
    @POST
    @Path("from/folder")
    @Endpoint(name = "artifact.build", callers = CAPTAIN, mutates = true)
    public Response uploadFolder(String team, @MaxBytes(MAX_FOLDER_BYTES) JsonBody body) {
        Map<String, byte[]> files = new HashMap<>();
        try {
            body.json()
                    .forEachEntry((path, content) ->
                            files.put(path, Base64.getDecoder().decode(content.asText())));
        } catch (IllegalArgumentException e) {
            throw ProblemException.badRequest("A file's content is not base64.");
        }
        SourceSurvey survey = SourceSurvey.of(files);
        // A file that may not be in a package may not fit in an archive either, so the rest are checked once it is
        // gone.
        if (survey.findings().stream()
                .anyMatch(finding -> !survey.files().containsKey(finding.file())
                        && !finding.code().startsWith("missing"))) {
            throw new RejectedException(survey.findings());
        }
        return review(
                builds.build(new TeamId(team), SourcePackage.FOLDER_MEDIA_TYPE, RootArchive.write(survey.files())));
    }

    @POST
    @Path("from/snapshot")
    @Endpoint(name = "artifact.build", callers = CAPTAIN, mutates = true)
    public Response uploadSnapshot(String team, @MaxBytes(value = Artifact.MAX_BYTES, json = false) InputStream body)
            throws IOException {
        byte[] archive = body.readAllBytes();
        Submission submission;
        try {
            submission = Submission.of(Artifact.open(archive, Digest.of(archive)));
        } catch (InvalidValueException | MalformedJsonException e) {
            throw new ProblemException(
                    422,
                    "snapshot-invalid",
                    "This is not a whole snapshot. Choose a file made by `postern assistant stage`, or the project's folder.");
        }
        return review(builds.build(new TeamId(team), Submission.MEDIA_TYPE, submission.bytes()));
    }

    @GET
    @Path("{digest}")
    @Endpoint(name = "artifact.review", callers = CAPTAIN)
    public Response show(String digest) {
        return review(new Builds.Built(new Digest(digest), List.of()));
    }

    @POST
    @Path("{digest}/install")
    @Endpoint(name = "assistant.install", callers = CAPTAIN, mutates = true)
    public Response install(String digest, JsonBody body) {
        SubmittedForm form = new SubmittedForm(body);
        Digest artifact = new Digest(digest);
        Proposal proposal = installs.plan(adminSession.team(), artifact, Narrowing.Change.CARRY_OVER);
        Policy policy = proposal.plan().proposed().artifact().policy();
        Narrowing wanted = narrowingOf(form, policy);
        wanted.requireFits(policy);
        proposal = proposal.limitedTo(wanted);
        proposal.requireRevision(form.revision());
        if (proposal.plan().installed().isPresent()
                && !wanted.isWithin(Narrowing.fromJson(StrictJson.parse(form.text("shown"))))) {
            return page(proposal, StrictJson.object().put("done", "review_again"));
        }
        if (proposal.plan().widens()) {
            adminSession.requireRecentProof();
        }
        return changed(
                installs.install(
                        adminSession.team(),
                        policy.manifest().id(),
                        artifact,
                        Narrowing.Change.to(wanted),
                        Basis.revision(form.revision())),
                "installed");
    }

    @GET
    @Path("rollback/{assistant}")
    @Endpoint(name = "artifact.review", callers = CAPTAIN)
    public Response showRollBack(String assistant) {
        return page(
                installs.planRollBack(adminSession.team(), assistant),
                StrictJson.object().put("rollback", true));
    }

    @POST
    @Path("rollback/{assistant}")
    @Endpoint(name = "assistant.rollback", callers = CAPTAIN, mutates = true)
    public Response rollBack(String assistant, JsonBody body) {
        String revision = new SubmittedForm(body).revision();
        Proposal proposal = installs.planRollBack(adminSession.team(), assistant);
        proposal.requireRevision(revision);
        if (proposal.plan().widens()) {
            adminSession.requireRecentProof();
        }
        return changed(installs.rollBack(adminSession.team(), assistant, Basis.revision(revision)), "rolled_back");
    }

    private static Narrowing narrowingOf(SubmittedForm form, Policy policy) {
        List<String> offered = form.all("only");
        if (offered.isEmpty()) {
            throw ProblemException.badRequest("Offer at least one Action.");
        }
        boolean unlisted = form.has("offer_new")
                && policy.contract().actions().stream()
                        .allMatch(action -> offered.contains(action.id())
                                || action.operation()
                                        .filter(own -> offered.contains(Narrowing.GROUP + own.group()))
                                        .isPresent());
        return new Narrowing(
                unlisted ? Optional.empty() : Optional.of(offered),
                form.has("read_only"),
                form.all("allow_post"),
                Pins.parse(form.lines("pins")),
                form.lines("featured").stream().map(String::strip).toList(),
                Bindings.parse(form.all("binding").stream()
                        .filter(text -> !text.endsWith("="))
                        .toList()));
    }

    private Response changed(Install install, String done) {
        exchange.about(install.team() + "/" + install.assistant() + "@" + install.digest());
        return Response.ok(pages.next("/assistants/" + install.assistant(), done), MediaType.APPLICATION_JSON)
                .build();
    }

    private Response review(Builds.Built built) {
        Proposal proposal = installs.plan(adminSession.team(), built.digest(), Narrowing.Change.CARRY_OVER);
        // The form starts from the limits now set. Leave to POST was given to one version, and does not carry over.
        return page(
                sameVersion(proposal)
                        .map(installed -> proposal.limitedTo(installed.narrowing()))
                        .orElse(proposal),
                StrictJson.object().set("warnings", StrictJson.strings(built.warnings())));
    }

    private static Optional<Terms> sameVersion(Proposal proposal) {
        return proposal.plan()
                .installed()
                .filter(installed -> installed
                        .artifact()
                        .digest()
                        .equals(proposal.plan().proposed().artifact().digest()));
    }

    private Response page(Proposal proposal, ObjectNode data) {
        Terms proposed = proposal.plan().proposed();
        ReviewView review = proposal.view();
        data.setAll(review.toJson());
        Binder.bindable(proposed.artifact().policy())
                .forEach(credential -> data.withArrayProperty("bindable").add(choices(proposed, credential)));
        GroupedReview.addTo(data, review, proposed.narrowing(), proposal::reach);
        data.put("same", sameVersion(proposal).isPresent())
                .put("shown", proposed.narrowing().toJson().toString())
                .put("pins", String.join("\n", proposed.narrowing().pins().texts()))
                .put(
                        "parameters",
                        proposed.artifact()
                                .policy()
                                .routes()
                                .map(table -> table.parameterNames().stream()
                                        .limit(40)
                                        .collect(joining(", ")))
                                .orElse(""))
                .put("offer_new", proposed.narrowing().only().isEmpty())
                .put(
                        "widenings",
                        review.plan().orElseThrow().changes().stream()
                                .filter(ChangeView::widens)
                                .count())
                .put("featured", String.join("\n", proposed.narrowing().featured()));
        return pages.show("assistants", "review", data)
                .header(
                        "Content-Location",
                        Pages.base(adminSession.team()) + "/reviews/"
                                + proposed.artifact().digest())
                .build();
    }

    private JsonNode choices(Terms proposed, String credential) {
        Policy policy = proposed.artifact().policy();
        ObjectNode shown = StrictJson.object()
                .put("id", credential)
                .put("service", policy.manifest().storedInput(credential).isEmpty());
        for (Binder.Choice choice : binder.choices(adminSession.team(), policy, credential)) {
            shown.withArrayProperty("choices")
                    .addObject()
                    .put("name", choice.name())
                    .put("target", choice.target())
                    .put(
                            "bound",
                            proposed.narrowing()
                                    .bindings()
                                    .reference(credential)
                                    .equals(Optional.of(choice.id())));
        }
        return shown;
    }
}

package dev.postern.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.ArtifactReviewPlanRequestView;
import dev.postern.api.AssistantRollbackRequestView;
import dev.postern.api.EnrolmentListView;
import dev.postern.api.InputWriteRequestView;
import dev.postern.api.InstallListView;
import dev.postern.api.InstallView;
import dev.postern.api.NewTeamView;
import dev.postern.api.PlanView;
import dev.postern.api.ResealingView;
import dev.postern.api.ReviewView;
import dev.postern.api.ServiceListView;
import dev.postern.api.StoredInputView;
import dev.postern.api.TeamCreateRequestView;
import dev.postern.api.UninstalledView;
import dev.postern.api.Views;
import dev.postern.cli.CommandException;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.net.URI;

/**
 * A Space's public API under one token: Teams and their Assistants here, and the rest through clients such as
 * {@link #operations}. A problem from the Space becomes a {@link CommandException}.
 */
public final class SpaceClient {
    private final Connection space;

    public SpaceClient(URI url, Secret token) {
        this.space = new Connection(url, token);
    }

    public OperationClient operations(TeamId team) {
        return new OperationClient(space, team);
    }

    public AccessClient access(TeamId team) {
        return new AccessClient(space, team);
    }

    public ConnectionClient connections(TeamId team) {
        return new ConnectionClient(space, team);
    }

    public RuleClient rules(TeamId team) {
        return new RuleClient(space, team);
    }

    public WebhookClient webhooks(TeamId team) {
        return new WebhookClient(space, team);
    }

    public EventsClient events(TeamId team) {
        return new EventsClient(space, team);
    }

    public AuditClient audit() {
        return new AuditClient(space);
    }

    public CredentialClient credentials(TeamId team, String service) {
        return new CredentialClient(space, drivers(team) + "/" + service);
    }

    /** Each Service that the operator lists, with its metadata or why it has none. */
    public ServiceListView services(TeamId team) throws InterruptedException {
        return space.send(ServiceListView.class, "GET", drivers(team));
    }

    /** Reseals for a few seconds, and returns how many records each key then seals. */
    public ResealingView reseal() throws InterruptedException {
        return space.send(ResealingView.class, "POST", "/v1/keys/reseal");
    }

    /** The Admin's address, and a link for each Team that has no passkey. */
    public EnrolmentListView enrolments() throws InterruptedException {
        return space.send(EnrolmentListView.class, "POST", "/v1/enrolments");
    }

    public JsonNode deleteTeam(TeamId team) throws InterruptedException {
        return space.send("DELETE", "/v1/teams/" + team);
    }

    public NewTeamView createTeam(TeamId team) throws InterruptedException {
        return space.send(NewTeamView.class, "POST", "/v1/teams", new TeamCreateRequestView(team.value()));
    }

    /** Builds the source in the Space and returns the review. Nothing is installed yet. */
    public ReviewView upload(TeamId team, SourcePackage source) throws InterruptedException {
        return space.read(
                ReviewView.class, space.send("POST", artifacts(team), SourcePackage.MEDIA_TYPE, source.bytes()));
    }

    /** The same for a snapshot, which the Space builds again. */
    public ReviewView upload(TeamId team, Submission submission) throws InterruptedException {
        return space.read(
                ReviewView.class, space.send("POST", artifacts(team), Submission.MEDIA_TYPE, submission.bytes()));
    }

    /** The review with its {@code plan}: what installing it under the limits {@code asked} would change. */
    public ReviewView plan(TeamId team, ReviewView review, Narrowing.Change asked) throws InterruptedException {
        JsonNode body = asked.toJson().put("digest", review.digest());
        return space.read(
                ReviewView.class,
                space.send("POST", assistant(team, review.assistant().id()) + "/plan", body));
    }

    public ReviewView planRollBack(TeamId team, String assistant) throws InterruptedException {
        return space.send(
                ReviewView.class,
                "POST",
                assistant(team, assistant) + "/plan",
                ArtifactReviewPlanRequestView.of().withRollback(true));
    }

    /** Applies exactly what {@link #plan} returned, or nothing if the install has changed since. */
    public InstallView install(TeamId team, ReviewView planned) throws InterruptedException {
        PlanView plan = planned.plan().orElseThrow();
        JsonNode body = Narrowing.Change.to(Views.narrowing(plan.narrowing()))
                .toJson()
                .put("digest", planned.digest())
                .put("expected_revision", plan.revision());
        return space.read(
                InstallView.class,
                space.send("PUT", assistant(team, planned.assistant().id()), body));
    }

    public InstallView resume(TeamId team, String assistant) throws InterruptedException {
        return space.send(InstallView.class, "POST", assistant(team, assistant) + "/resume");
    }

    public InstallListView assistants(TeamId team) throws InterruptedException {
        return space.send(InstallListView.class, "GET", "/v1/teams/" + team + "/assistants");
    }

    /** Applies exactly what {@link #planRollBack} returned, or nothing if the install has changed since. */
    public InstallView rollBack(TeamId team, ReviewView planned) throws InterruptedException {
        return space.send(
                InstallView.class,
                "POST",
                assistant(team, planned.assistant().id()) + "/rollback",
                AssistantRollbackRequestView.of()
                        .withExpectedRevision(planned.plan().orElseThrow().revision()));
    }

    public UninstalledView uninstall(TeamId team, String assistant) throws InterruptedException {
        return space.send(UninstalledView.class, "DELETE", assistant(team, assistant));
    }

    public StoredInputView setSecret(TeamId team, String assistant, String id, Secret value)
            throws InterruptedException {
        return space.send(
                StoredInputView.class,
                "PUT",
                assistant(team, assistant) + "/stored-inputs/" + id,
                InputWriteRequestView.of(value.reveal()));
    }

    public JsonNode removeSecret(TeamId team, String assistant, String id) throws InterruptedException {
        return space.send("DELETE", assistant(team, assistant) + "/stored-inputs/" + id, StrictJson.object());
    }

    private static String drivers(TeamId team) {
        return "/v1/capsules/" + team + "/drivers";
    }

    private static String artifacts(TeamId team) {
        return "/v1/teams/" + team + "/artifacts";
    }

    private static String assistant(TeamId team, String assistant) {
        return "/v1/teams/" + team + "/assistants/" + assistant;
    }
}

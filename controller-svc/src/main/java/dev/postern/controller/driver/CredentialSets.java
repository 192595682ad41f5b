package dev.postern.controller.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CredentialRemoveRequestView;
import dev.postern.api.CredentialSetView;
import dev.postern.api.ListedServiceView;
import dev.postern.api.ServiceListView;
import dev.postern.api.ServiceView;
import dev.postern.api.SetInForceView;
import dev.postern.api.VerificationView;
import dev.postern.api.View;
import dev.postern.api.Views;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.form.CredentialForm;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.service.ServiceManifest;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The Space's Services, and a Team's credential sets in each. Only members that the interface defines are passed on. */
@Singleton
public final class CredentialSets {
    private static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,63}");

    private final Drivers drivers;
    private final ServicePrincipals principals;
    private final ServiceCalls calls;
    private final SetNotes notes;

    CredentialSets(Drivers drivers, ServicePrincipals principals, ServiceCalls calls, SetNotes notes) {
        this.notes = notes;
        this.drivers = drivers;
        this.principals = principals;
        this.calls = calls;
    }

    /** One Service, with its validated form and the Team's active sets. */
    public record Listing(
            ServiceManifest manifest,
            Optional<CredentialForm> form,
            List<CredentialSetView> sets,
            SetNotes.Notes notes) {
        public ServiceView view() {
            return new ServiceView(
                    manifest.toJson(),
                    form.map(CredentialForm::document),
                    sets,
                    notes.inForce(sets),
                    Views.unlessEmpty(sets.stream()
                            .filter(set ->
                                    notes.verdict(set.id(), set.generation()).equals(Optional.of("invalid")))
                            .map(CredentialSetView::id)
                            .toList()));
        }
    }

    /** The values of one profile of a Service's form. */
    public record Values(String profileId, String label, ObjectNode values) {
        @Override
        public String toString() {
            return "[values]";
        }
    }

    public ServiceListView services() {
        return new ServiceListView(drivers.ids().stream().map(this::describe).toList());
    }

    private ListedServiceView describe(String id) {
        try {
            return ListedServiceView.of(id)
                    .withDriver(drivers.discover(id).manifest().toJson());
        } catch (ProblemException e) {
            return ListedServiceView.of(id).withError(e.detail());
        }
    }

    public Listing read(TeamId team, String service) {
        Driver driver = drivers.discover(service);
        List<CredentialSetView> sets = driver.offers("credential.list")
                ? active(new ServiceCall(driver, team, principals.principal(team, driver)))
                : List.of();
        return new Listing(driver.manifest(), driver.form(), sets, notes.of(team, service));
    }

    /** The set for a call that names none. It is empty if the Team has none, and the managed credential then applies. */
    Optional<String> inForce(ServiceCall call) {
        return call.driver().offers("credential.list")
                ? notes.of(call.team(), call.driver().manifest().id()).inForce(active(call))
                : Optional.empty();
    }

    public SetInForceView use(TeamId team, String service, String id) {
        if (active(calls.to(team, service, "credential.list")).stream()
                .noneMatch(set -> set.id().equals(id))) {
            throw new ProblemException(404, "not-found", "The Team has no such credential set.");
        }
        notes.choose(team, service, id);
        return new SetInForceView(id);
    }

    private static List<CredentialSetView> active(ServiceCall call) {
        return call.call(call.request("/credentials"))
                .path("credentials")
                .valueStream()
                .map(CredentialSets::set)
                .toList();
    }

    public CredentialSetView create(TeamId team, String service, Values values, String idempotencyKey) {
        ServiceCall call = calls.to(team, service, "credential.create");
        // So that a new set never takes the place of the one in force.
        inForce(call).ifPresent(id -> notes.choose(team, service, id));
        return submit(call, "POST", "/credentials", values, StrictJson.object().put("idempotency_key", idempotencyKey));
    }

    public VerificationView verify(TeamId team, String service, String id) {
        VerificationView verified = read(
                calls.to(team, service, "credential.verify").call("POST", path(id) + "/verify", StrictJson.object()),
                VerificationView.class);
        notes.judged(
                team, service, id, verified.generation(), verified.verdict().equals("valid") ? "valid" : "invalid");
        return verified;
    }

    public CredentialSetView rotate(TeamId team, String service, String id, Values values, long generation) {
        ServiceCall call = calls.to(team, service, "credential.rotate");
        return submit(call, "PUT", path(id), values, StrictJson.object().put("expected_generation", generation));
    }

    public CredentialSetView remove(TeamId team, String service, String id, long generation) {
        CredentialSetView removed = set(calls.to(team, service, "credential.remove")
                .call("DELETE", path(id), new CredentialRemoveRequestView(generation).toJson()));
        notes.forget(team, service, id);
        return removed;
    }

    /** The Service's own check is the one that counts. Its text is never relayed, but a field that it names is pointed out. */
    private static CredentialSetView submit(
            ServiceCall call, String method, String path, Values given, ObjectNode request) {
        CredentialForm.Profile profile = call.driver()
                .form()
                .flatMap(form -> form.profile(given.profileId()))
                .orElseThrow(() -> ProblemException.badRequest("\"profile_id\" must name a profile of the form."));
        profile.check(given.values());
        try {
            return set(call.call(
                    method,
                    path,
                    request.put("profile_id", given.profileId())
                            .put("label", given.label())
                            .set("values", given.values())));
        } catch (ServiceRefusal refusal) {
            throw profile.fields().stream()
                    .filter(field -> refusal.mentions(field.id()))
                    .findFirst()
                    .map(field -> new ProblemException(
                            refusal.status(),
                            refusal.code(),
                            "The value of " + field.id() + " (" + field.label() + ") was not accepted."
                                    + field.help().map(help -> " " + help).orElse("")))
                    .orElse(refusal);
        }
    }

    public static void requireId(String id) {
        if (!ID.matcher(id).matches()) {
            throw ProblemException.badRequest("A credential id is 1 to 64 of a-z, 0-9 and -.");
        }
    }

    private static String path(String id) {
        requireId(id);
        return "/credentials/" + id;
    }

    private static CredentialSetView set(JsonNode answer) {
        return read(answer, CredentialSetView.class);
    }

    private static <T extends View> T read(JsonNode answer, Class<T> type) {
        try {
            return Views.read(answer, type);
        } catch (MalformedJsonException e) {
            throw ServiceClient.failed("gave an answer that lacks a member which Service Spec v1 requires");
        }
    }
}

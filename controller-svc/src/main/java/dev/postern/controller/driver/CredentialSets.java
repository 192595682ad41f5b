package dev.postern.controller.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CredentialRemoveRequestView;
import dev.postern.api.CredentialSetView;
import dev.postern.api.ListedServiceView;
import dev.postern.api.ServiceListView;
import dev.postern.api.ServiceView;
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

    CredentialSets(Drivers drivers, ServicePrincipals principals, ServiceCalls calls) {
        this.drivers = drivers;
        this.principals = principals;
        this.calls = calls;
    }

    /** One Service, with its validated form and the Team's active sets. */
    public record Listing(ServiceManifest manifest, Optional<CredentialForm> form, List<CredentialSetView> sets) {
        public ServiceView view() {
            return new ServiceView(manifest.toJson(), form.map(CredentialForm::document), sets);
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
        Optional<CredentialForm> form = driver.form();
        if (!driver.offers("credential.list")) {
            return new Listing(driver.manifest(), form, List.of());
        }
        ServiceCall call = new ServiceCall(driver, team, principals.principal(team, driver));
        return new Listing(
                driver.manifest(),
                form,
                call.call(call.request("/credentials"))
                        .path("credentials")
                        .valueStream()
                        .map(CredentialSets::set)
                        .toList());
    }

    public CredentialSetView create(TeamId team, String service, Values values, String idempotencyKey) {
        ServiceCall call = calls.to(team, service, "credential.create");
        return set(call.call("POST", "/credentials", checked(call, values).put("idempotency_key", idempotencyKey)));
    }

    public VerificationView verify(TeamId team, String service, String id) {
        return read(
                calls.to(team, service, "credential.verify").call("POST", path(id) + "/verify", StrictJson.object()),
                VerificationView.class);
    }

    public CredentialSetView rotate(TeamId team, String service, String id, Values values, long generation) {
        ServiceCall call = calls.to(team, service, "credential.rotate");
        return set(call.call("PUT", path(id), checked(call, values).put("expected_generation", generation)));
    }

    public CredentialSetView remove(TeamId team, String service, String id, long generation) {
        return set(calls.to(team, service, "credential.remove")
                .call("DELETE", path(id), new CredentialRemoveRequestView(generation).toJson()));
    }

    /** The Service's own check is the one that counts. This one can name the field, which its refusal may not. */
    private static ObjectNode checked(ServiceCall call, Values given) {
        call.driver()
                .form()
                .flatMap(form -> form.profile(given.profileId()))
                .orElseThrow(() -> ProblemException.badRequest("\"profile_id\" must name a profile of the form."))
                .check(given.values());
        return StrictJson.object()
                .put("profile_id", given.profileId())
                .put("label", given.label())
                .set("values", given.values());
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

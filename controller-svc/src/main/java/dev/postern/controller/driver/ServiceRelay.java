package dev.postern.controller.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.CallOutcome;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ProviderResponse;
import dev.postern.spec.call.ResolvedStoredInput;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.ServiceOperation;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Has a Service perform an Action's admitted call. The Action never sees the Team's principal, a set's values or a signed link. */
@Singleton
public final class ServiceRelay {
    private final Drivers drivers;
    private final ServicePrincipals principals;
    private final CredentialSets sets;

    ServiceRelay(Drivers drivers, ServicePrincipals principals, CredentialSets sets) {
        this.drivers = drivers;
        this.principals = principals;
        this.sets = sets;
    }

    /** {@code bound} is the set that the install names. Without one, the Team's set in force applies. */
    public CallReport relay(
            TeamId team,
            ServiceOperation operation,
            Verdict.Admitted admitted,
            Optional<String> bound,
            Duration remaining) {
        ProviderRequest request = admitted.request();
        if (request.queryNames().stream()
                        .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains("credential"))
                || request.target().contains(";")
                || request.headers().stream()
                        .anyMatch(header -> !header.name().matches("accept|content-type|x-(?!.*credential).*"))) {
            return CallReport.error(
                    CallOutcome.REFUSED,
                    "a call to a Service may not name a credential, and may set only Accept, Content-Type and X- headers");
        }
        ServiceCall call;
        HttpRequest.Builder outgoing;
        try {
            Driver driver = drivers.discover(operation.service()).offering(operation.operation());
            if (!driver.manifest().toJson().path("data_plane").asText().equals("brokered")
                    || !ServiceOperation.GRANTABLE.accepts(operation.operation())) {
                return CallReport.error(
                        CallOutcome.REFUSED, "only an operation of a brokered data plane can be called");
            }
            call = new ServiceCall(driver, team, principals.principal(team, driver));
            String set = bound.or(() -> sets.inForce(call))
                    .map(id -> (request.target().contains("?") ? "&" : "?") + "credential_id=" + Percent.encode(id))
                    .orElse("");
            outgoing = call.request(request.target() + set)
                    .timeout(remaining.plusMillis(1))
                    .method(request.method().name(), BodyPublishers.ofByteArray(request.bodyBytes()));
            request.headers().forEach(header -> outgoing.header(header.spelling(), header.value()));
        } catch (ProblemException e) {
            return CallReport.error(CallOutcome.UNAVAILABLE, e.detail());
        } catch (IllegalArgumentException e) {
            return CallReport.error(CallOutcome.REFUSED, "the query is not percent-encoded");
        }
        StoredInput principal = StoredInput.inAuthorization("principal", request.host(), "Bearer", false);
        try {
            return send(call, outgoing)
                    .screen(
                            new HeldValues(ResolvedStoredInput.all(
                                    List.of(principal), Map.of(principal.id(), call.principal()))),
                            admitted.reason());
        } catch (ProblemException | IOException | MalformedJsonException e) {
            return CallReport.error(CallOutcome.FAILED, "the Service was busy, or gave no whole answer");
        }
    }

    private static ProviderResponse send(ServiceCall call, HttpRequest.Builder request) throws IOException {
        HttpResponse<TimedBody> response;
        try {
            response = call.driver().client().send(request);
        } catch (ServiceRefusal refusal) {
            return json(refusal.status(), StrictJson.object().put("error", refusal.detail()));
        }
        try (TimedBody body = response.body()) {
            byte[] bytes = body.readNBytes(ProviderResponse.MAX_BODY + 1);
            return response.headers().firstValue("Content-Type").orElse("").contains("json")
                    ? json(200, withoutLinks(StrictJson.parseRequest(bytes)))
                    : new ProviderResponse(200, List.of(new Header("content-type", "application/octet-stream")), bytes);
        }
    }

    private static ProviderResponse json(int status, JsonNode body) {
        return new ProviderResponse(
                status, List.of(new Header("content-type", "application/json")), StrictJson.write(body));
    }

    /** An address with a query or a user may carry authority of its own. */
    private static JsonNode withoutLinks(JsonNode json) {
        if (json instanceof ContainerNode<?> container) {
            container.removeIf(value -> value.isTextual() && isSigned(value.asText()));
            container.forEach(ServiceRelay::withoutLinks);
        }
        return json;
    }

    private static boolean isSigned(String text) {
        int address = text.indexOf("://");
        return address >= 0 && Math.max(text.lastIndexOf('?'), text.lastIndexOf('@')) > address;
    }
}

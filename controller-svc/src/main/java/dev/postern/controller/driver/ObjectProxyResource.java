package dev.postern.controller.driver;

import static dev.postern.service.access.Caller.CAPTAIN;
import static dev.postern.service.access.Caller.OPERATOR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.Download;
import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;

/** Relays a Capsule's objects, streamed in both directions. */
@Path("/v1/capsules/{team}/drivers/{service}/r2")
public final class ObjectProxyResource {
    private static final Duration TRANSFER_LIMIT = Duration.ofMinutes(11);

    private final ServiceCalls calls;
    private final CredentialSets sets;

    ObjectProxyResource(ServiceCalls calls, CredentialSets sets) {
        this.sets = sets;
        this.calls = calls;
    }

    @POST
    @Path("upload")
    @Endpoint(
            name = "r2.upload",
            callers = {CAPTAIN, OPERATOR},
            mutates = true)
    public JsonNode upload(
            String team,
            String service,
            @QueryParam("credential_id") @DefaultValue("") String credentialId,
            @HeaderParam("X-R2-Filename") @DefaultValue("") String filename,
            @HeaderParam("X-R2-Expire") @DefaultValue("168h") String expire,
            HttpHeaders headers,
            InputStream content) {
        if (headers.getLength() < 1 || !filename.matches("[!-~]+") || !expire.matches("[!-~]+")) {
            throw ProblemException.badRequest("Send a body with its Content-Length, and X-R2-Filename in ASCII.");
        }
        ServiceCall call = calls.to(team, service, "r2.upload");
        JsonNode answer = call.call(call.request(
                        "/r2/upload" + query(Map.of("credential_id", chosen(call, credentialId))))
                .timeout(TRANSFER_LIMIT)
                .header("X-R2-Filename", filename)
                .header("X-R2-Expire", expire)
                .POST(BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(() -> content), headers.getLength())));
        return ServiceCall.only(answer, "key", "link", "size", "trace_id");
    }

    @GET
    @Path("list")
    @Endpoint(
            name = "r2.list",
            callers = {CAPTAIN, OPERATOR})
    public JsonNode list(
            String team,
            String service,
            @QueryParam("credential_id") @DefaultValue("") String credentialId,
            @QueryParam("prefix") @DefaultValue("") String prefix,
            @QueryParam("after") @DefaultValue("") String after) {
        ServiceCall call = calls.to(team, service, "r2.list");
        JsonNode answer = call.call(call.request("/r2/list"
                + query(Map.of("credential_id", chosen(call, credentialId), "prefix", prefix, "after", after))));
        var listing = ServiceCall.only(answer, "prefix", "next", "trace_id");
        var store = listing.putArray("entries");
        answer.path("entries").forEach(operation -> store.add(ServiceCall.only(operation, "size", "modtime", "path")));
        return listing;
    }

    @GET
    @Path("get")
    @Endpoint(
            name = "r2.get",
            callers = {CAPTAIN, OPERATOR})
    public Response get(
            String team,
            String service,
            @QueryParam("credential_id") @DefaultValue("") String credentialId,
            @QueryParam("key") @DefaultValue("") String key) {
        ServiceCall call = calls.to(team, service, "r2.get");
        HttpResponse<TimedBody> object = call.driver()
                .client()
                .send(call.request("/r2/get" + query(Map.of("credential_id", chosen(call, credentialId), "key", key)))
                        .timeout(TRANSFER_LIMIT));
        long size = object.headers()
                .firstValueAsLong("X-R2-Size")
                .orElseThrow(() -> ServiceClient.failed("did not give the object's size"));
        return Download.of(object.body(), size).header("X-R2-Size", size).build();
    }

    private String chosen(ServiceCall call, String given) {
        return given.isEmpty() ? sets.inForce(call).orElse("") : given;
    }

    private static String query(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(joining("&", "?", ""));
    }
}

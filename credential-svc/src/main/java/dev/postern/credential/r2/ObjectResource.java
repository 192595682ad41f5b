package dev.postern.credential.r2;

import static dev.postern.service.access.Caller.PRINCIPAL;
import static java.time.ZoneOffset.UTC;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.credential.principal.Principal;
import dev.postern.credential.principal.Principals;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.Download;
import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.stream.Stream;

/** A Capsule's objects. Bytes stream through, and are never held whole. */
@Path("/v1/capsules/{capsule}/r2")
public final class ObjectResource {
    private static final long MAX_BYTES = 100L << 20;
    /** With keys of 1,024 characters, still under the 256 KiB that a response may have. */
    private static final int PAGE = 200;

    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("uuuu/MM/dd").withZone(UTC);
    private static final DateTimeFormatter MODTIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS").withZone(UTC);

    private final Principals principals;
    private final Buckets buckets;
    private final Exchange exchange;

    ObjectResource(Principals principals, Buckets buckets, Exchange exchange) {
        this.principals = principals;
        this.buckets = buckets;
        this.exchange = exchange;
    }

    @POST
    @Path("upload")
    @Endpoint(name = "r2.upload", callers = PRINCIPAL, mutates = true)
    public JsonNode upload(
            String capsule,
            @QueryParam("credential_id") Optional<String> credentialId,
            @HeaderParam("X-R2-Filename") @DefaultValue("") String filename,
            @HeaderParam("X-R2-Expire") @DefaultValue("168h") String expire,
            HttpHeaders headers,
            InputStream content) {
        Principal principal = principals.authenticate(capsule);
        long size = headers.getLength();
        require(size >= 1 && size <= MAX_BYTES, "Content-Length must be from 1 byte to 100 MiB");
        require(
                filename.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,254}"),
                "X-R2-Filename must be 1 to 255 letters, digits and . _ -, starting with a letter or digit");
        Duration lifetime = lifetime(expire);
        String key = "uploads/" + DAY.format(Instant.now()) + "/" + filename;
        Bucket bucket = buckets.inForce(principal.capsule(), credentialId);
        return principals.uploading(principal, bucket.isManaged(), Bucket.TRANSFER_LIMIT, () -> {
            bucket.put(key, content, size);
            return StrictJson.object()
                    .put("key", key)
                    .put("link", bucket.link(key, lifetime).toString())
                    .put("size", size)
                    .put("trace_id", exchange.traceId());
        });
    }

    @GET
    @Path("list")
    @Endpoint(name = "r2.list", callers = PRINCIPAL)
    public JsonNode list(
            String capsule,
            @QueryParam("credential_id") Optional<String> credentialId,
            @QueryParam("prefix") @DefaultValue("") String prefix,
            @QueryParam("after") @DefaultValue("") String after) {
        Principal principal = principals.authenticate(capsule);
        String folder = prefix.isEmpty() ? "" : key("prefix", prefix.replaceFirst("/$", "")) + "/";
        ObjectListing page = buckets.inForce(principal.capsule(), credentialId)
                .list(folder, after.isEmpty() ? "" : folder + after, PAGE);
        ObjectNode json = StrictJson.object().put("prefix", prefix);
        ArrayNode entries = json.putArray("entries");
        page.items()
                .forEach(item -> entries.addObject()
                        .put("size", item.size())
                        .put("modtime", MODTIME.format(item.modified()))
                        .put("path", item.key().substring(folder.length())));
        if (page.truncated()) {
            json.set("next", entries.path(entries.size() - 1).get("path"));
        }
        return json.put("trace_id", exchange.traceId());
    }

    @GET
    @Path("get")
    @Endpoint(name = "r2.get", callers = PRINCIPAL)
    public Response get(
            String capsule,
            @QueryParam("credential_id") Optional<String> credentialId,
            @QueryParam("key") @DefaultValue("") String key) {
        Principal principal = principals.authenticate(capsule);
        String checked = key("key", key);
        HttpResponse<TimedBody> object =
                buckets.inForce(principal.capsule(), credentialId).get(checked);
        long size = object.headers().firstValueAsLong("Content-Length").orElse(Long.MAX_VALUE);
        if (size > MAX_BYTES) {
            object.body().close();
            throw ProblemException.badRequest("the object is over 100 MiB");
        }
        return Download.of(object.body(), size).header("X-R2-Size", size).build();
    }

    private static String key(String name, String value) {
        require(
                value.matches("[A-Za-z0-9][A-Za-z0-9._/-]{0,1023}")
                        && Stream.of(value.split("/", -1)).noneMatch(segment -> segment.matches("\\.{0,2}")),
                name + " must be letters, digits and . _ - in segments joined by /, none of them empty, . or ..");
        return value;
    }

    private static Duration lifetime(String text) {
        Duration lifetime = Duration.ZERO;
        if (text.matches("[0-9]{1,4}[smhd]")) {
            lifetime = Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
        }
        require(
                !lifetime.isZero() && lifetime.compareTo(Duration.ofDays(7)) <= 0,
                "X-R2-Expire must be from 1s to 7d, such as 90m");
        return lifetime;
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw ProblemException.badRequest(rule);
        }
    }
}

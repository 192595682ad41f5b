package dev.postern.credential.r2;

import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** A Capsule's objects under one credential. Keys are relative to a root that its callers can neither see nor leave. */
public final class Bucket {
    static final Duration TRANSFER_LIMIT = Duration.ofMinutes(10);

    private static final Duration QUERY_LIMIT = Duration.ofSeconds(30);

    private final S3 s3;
    private final AccessKey credential;
    private final String root;

    Bucket(S3 s3, AccessKey credential, String root) {
        this.s3 = s3;
        this.credential = credential;
        this.root = root;
    }

    boolean isManaged() {
        return !root.isEmpty();
    }

    /** Up to {@code limit} objects below a folder, in key order, that come after the key {@code after}. */
    ObjectListing list(String folder, String after, int limit) {
        Map<String, String> query =
                new HashMap<>(Map.of("list-type", "2", "prefix", root + folder, "max-keys", String.valueOf(limit)));
        query.values().remove("");
        if (!after.isEmpty()) {
            query.put("start-after", root + after);
        }
        S3.Request request = new S3.Request(SdkHttpMethod.GET, credential, "", query);
        try (TimedBody body =
                found(s3.send(request, BodyPublishers.noBody(), QUERY_LIMIT)).body()) {
            ObjectListing page = ObjectListing.read(body);
            return new ObjectListing(
                    page.items().stream()
                            .filter(item -> item.key().startsWith(root + folder))
                            .map(item -> new ObjectListing.Item(
                                    item.key().substring(root.length()), item.size(), item.modified()))
                            .toList(),
                    page.truncated());
        }
    }

    void put(String key, InputStream content, long size) {
        BodyPublisher body = BodyPublishers.fromPublisher(BodyPublishers.ofInputStream(() -> content), size);
        found(s3.send(object(SdkHttpMethod.PUT, key), body, TRANSFER_LIMIT))
                .body()
                .close();
    }

    /** The caller closes the body. */
    HttpResponse<TimedBody> get(String key) {
        HttpResponse<TimedBody> response =
                s3.send(object(SdkHttpMethod.GET, key), BodyPublishers.noBody(), TRANSFER_LIMIT);
        if (response.statusCode() == 404) {
            response.body().close();
            throw new ProblemException(404, "object-not-found", "no such object");
        }
        return response;
    }

    URI link(String key, Duration lifetime) {
        return s3.presign(object(SdkHttpMethod.GET, key), lifetime);
    }

    /** Returns only once a listing shows nothing left. */
    public void removeAll() {
        List<ObjectListing.Item> page = list("", "", 1_000).items();
        while (!page.isEmpty()) {
            page.forEach(item -> s3.send(object(SdkHttpMethod.DELETE, item.key()), BodyPublishers.noBody(), QUERY_LIMIT)
                    .body()
                    .close());
            List<ObjectListing.Item> rest = list("", "", 1_000).items();
            if (rest.equals(page)) {
                throw S3.failed();
            }
            page = rest;
        }
    }

    private S3.Request object(SdkHttpMethod method, String key) {
        return new S3.Request(method, credential, SdkHttpUtils.urlEncodeIgnoreSlashes(root + key), Map.of());
    }

    private static HttpResponse<TimedBody> found(HttpResponse<TimedBody> response) {
        if (response.statusCode() == 404) {
            response.body().close();
            throw new ProblemException(502, "provider-failed", "the provider has no such bucket");
        }
        return response;
    }
}

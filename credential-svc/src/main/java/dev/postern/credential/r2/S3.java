package dev.postern.credential.r2;

import dev.postern.service.body.TimedBody;
import dev.postern.service.problem.ProblemException;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.http.auth.spi.signer.SignRequest;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;

/** Signed S3 requests. It follows no redirect, and passes on nothing that the provider says about a failure. */
@Singleton
final class S3 {
    /** A request to a credential's bucket; an empty {@code key} is the bucket itself. */
    record Request(SdkHttpMethod method, AccessKey credential, String key, Map<String, String> query) {}

    private final AwsV4HttpSigner signer = AwsV4HttpSigner.create();
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Optional<URI> endpoint;

    S3(R2Config config) {
        this.endpoint = config.endpoint();
        if (!endpoint.map(URI::toString)
                .orElse("https://default")
                .matches("https://[^/?#@]+/?|http://(127\\.0\\.0\\.1|localhost)(:[0-9]+)?/?")) {
            throw new ConfigurationException("postern.r2.endpoint must be https://host[:port], or http on loopback");
        }
    }

    /**
     * Returns a 2xx or 404 response, whose body the caller closes. The body fails once {@code limit} has passed.
     *
     * @throws ProblemException 422 if the provider refused the credential, and 502 for any other failure
     */
    HttpResponse<TimedBody> send(Request request, HttpRequest.BodyPublisher body, Duration limit) {
        SdkHttpRequest signed = sign(request, options -> {});
        HttpRequest.Builder builder = HttpRequest.newBuilder(signed.getUri())
                .method(request.method().name(), body)
                .timeout(limit);
        signed.forEachHeader((name, values) -> {
            if (!name.equalsIgnoreCase("Host")) {
                builder.header(name, values.get(0));
            }
        });
        try {
            HttpResponse<TimedBody> response = http.send(builder.build(), TimedBody.within(limit));
            int status = response.statusCode();
            if (status / 100 == 2 || status == 404) {

                return response;
            }
            response.body().close();
            throw status == 401 || status == 403
                    ? new ProblemException(422, "credential-refused", "the provider refused the credential")
                    : failed();
        } catch (IOException e) {
            throw failed();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed();
        }
    }

    /** An address that anyone can GET until it expires. */
    URI presign(Request request, Duration lifetime) {
        return sign(
                        request,
                        options -> options.putProperty(
                                        AwsV4HttpSigner.AUTH_LOCATION, AwsV4HttpSigner.AuthLocation.QUERY_STRING)
                                .putProperty(AwsV4HttpSigner.EXPIRATION_DURATION, lifetime))
                .getUri();
    }

    static ProblemException failed() {
        return new ProblemException(502, "provider-failed", "the provider failed");
    }

    private SdkHttpRequest sign(Request request, Consumer<SignRequest.Builder<AwsCredentialsIdentity>> options) {
        AccessKey credential = request.credential();
        SdkHttpRequest.Builder unsigned = SdkHttpRequest.builder()
                .method(request.method())
                .uri(endpoint.orElseGet(credential::endpoint))
                .encodedPath("/" + credential.bucket() + (request.key().isEmpty() ? "" : "/" + request.key()));
        request.query().forEach(unsigned::putRawQueryParameter);
        SignRequest.Builder<AwsCredentialsIdentity> signing = SignRequest.builder(AwsCredentialsIdentity.create(
                        credential.id().reveal(), credential.secret().reveal()))
                // Bodies are streamed, so they cannot be hashed first; TLS protects them.
                .request(unsigned.putHeader("x-amz-content-sha256", "UNSIGNED-PAYLOAD")
                        .build())
                .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, "s3")
                .putProperty(AwsV4HttpSigner.REGION_NAME, "auto")
                .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, false)
                .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, false)
                .putProperty(AwsV4HttpSigner.PAYLOAD_SIGNING_ENABLED, false);
        options.accept(signing);
        return signer.sign(signing.build()).request();
    }
}

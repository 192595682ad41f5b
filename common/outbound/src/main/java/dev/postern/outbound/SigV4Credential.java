package dev.postern.outbound;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.Header;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.ResolvedCredential;
import dev.postern.spec.call.StoredValue;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.rule.FormFields;
import dev.postern.spec.text.Percent;
import dev.postern.spec.value.Secret;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.auth.aws.signer.AwsV4HttpSigner;
import software.amazon.awssdk.identity.spi.AwsCredentialsIdentity;
import software.amazon.awssdk.identity.spi.AwsSessionCredentialsIdentity;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/** Signs the admitted request, its body included, for one region and service. */
record SigV4Credential(String key, Secret id, Secret secret, Optional<Secret> session, String region, String service)
        implements ResolvedCredential {
    private static final Set<String> SIGNERS_OWN = Set.of("x-amz-date", "x-amz-content-sha256", "x-amz-security-token");

    static SigV4Credential of(String key, JsonNode values) {
        return new SigV4Credential(
                key,
                new Secret(values.required("access_key_id").asText()),
                new Secret(values.required("secret_access_key").asText()),
                values.optional("session_token").map(token -> new Secret(token.asText())),
                values.required("region").asText(),
                values.required("service").asText());
    }

    @Override
    public Verdict authenticate(Verdict.Admitted call) {
        ProviderRequest request = call.request();
        String[] target = request.target().split("\\?", 2);
        // S3 signs a path as it would spell it itself. The other services encode once more whatever was sent.
        boolean s3 = service.equals("s3");
        SdkHttpRequest.Builder unsigned = SdkHttpRequest.builder()
                .method(SdkHttpMethod.fromValue(request.method().name()))
                .uri(URI.create("https://" + request.host()))
                .encodedPath(s3 ? SdkHttpUtils.urlEncodeIgnoreSlashes(Percent.decode(target[0])) : target[0]);
        new FormFields(target.length == 2 ? target[1] : "")
                .pairs()
                .forEach(pair -> unsigned.appendRawQueryParameter(pair.name(), pair.value()));
        List<Header> headers = new ArrayList<>(request.headers().stream()
                .filter(header -> !SIGNERS_OWN.contains(header.name()))
                .toList());
        headers.forEach(header -> unsigned.appendHeader(header.name(), header.value()));
        byte[] body = request.bodyBytes();
        AwsCredentialsIdentity identity = session.<AwsCredentialsIdentity>map(
                        token -> AwsSessionCredentialsIdentity.create(id.reveal(), secret.reveal(), token.reveal()))
                .orElseGet(() -> AwsCredentialsIdentity.create(id.reveal(), secret.reveal()));
        SdkHttpRequest signed = AwsV4HttpSigner.create()
                .sign(signing -> signing.identity(identity)
                        .request(unsigned.build())
                        .payload(() -> new ByteArrayInputStream(body))
                        .putProperty(AwsV4HttpSigner.SERVICE_SIGNING_NAME, service)
                        .putProperty(AwsV4HttpSigner.REGION_NAME, region)
                        .putProperty(AwsV4HttpSigner.DOUBLE_URL_ENCODE, !s3)
                        .putProperty(AwsV4HttpSigner.NORMALIZE_PATH, !s3))
                .request();
        signed.forEachHeader((name, values) -> {
            if (name.equalsIgnoreCase("Authorization") || SIGNERS_OWN.contains(name.toLowerCase(Locale.ROOT))) {
                headers.add(new Header(name, values.get(0)));
            }
        });
        return call.with(new ProviderRequest(
                request.method(), request.host(), request.target(), headers, request.body(), request.timeout()));
    }

    /** An echoed signature could be replayed for some minutes, and the key's id always comes with it. */
    @Override
    public Stream<String> secrets() {
        return Stream.concat(
                Stream.of(
                        secret.reveal(),
                        id.reveal().length() >= StoredValue.SAFE_LENGTH ? id.reveal() : "Credential=" + id.reveal()),
                session.map(Secret::reveal).stream());
    }

    @Override
    public Optional<String> sent() {
        return Optional.empty();
    }
}

package dev.postern.credential.mint;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.credential.oauth.OAuthTokens;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.InvalidValueException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.pkcs.RSAPrivateKey;
import org.bouncycastle.crypto.CryptoException;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.params.RSAPrivateCrtKeyParameters;
import org.bouncycastle.crypto.signers.RSADigestSigner;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemReader;

/** A GitHub App's installation tokens. */
@Singleton
final class GitHubApp implements TokenMinter {
    private static final int MAX_KEY_BITS = 4_096;

    @Override
    public ConnectionKind kind() {
        return ConnectionKind.GITHUB_APP;
    }

    @Override
    public JsonNode request(JsonNode values, List<String> hosts) {
        String installation = values.path("installation_id").asText();
        require(installation.matches("[0-9]+"), "installation_id must be a number");
        ObjectNode limits = StrictJson.object();
        items(values, "repositories").forEach(name -> {
            require(name.matches("([\\w.-]+/)?[\\w.-]+"), "repositories must be names separated by commas");
            limits.withArrayProperty("repositories").add(name.replaceFirst(".*/", ""));
        });
        items(values, "permissions").forEach(permission -> {
            require(
                    permission.matches("[a-z_]+ *[:=] *(read|write|admin)"),
                    "permissions must be like issues:write, contents:read");
            limits.withObjectProperty("permissions")
                    .put(permission.replaceFirst(" *[:=].*", ""), permission.replaceFirst(".*[:=] *", ""));
        });
        String api = values.path("api_url")
                .asText(
                        hosts.contains("api.github.com")
                                ? "https://api.github.com"
                                : "https://" + hosts.get(0) + "/api/v3");
        return FetchFrame.of(
                "POST",
                TokenMinter.address("api_url", api).replaceFirst("/$", "") + "/app/installations/" + installation
                        + "/access_tokens",
                List.of(
                        new Header("Accept", "application/vnd.github+json"),
                        new Header("Content-Type", "application/json"),
                        new Header("Authorization", "Bearer " + jwt(values))),
                StrictJson.write(limits));
    }

    @Override
    public OAuthTokens read(JsonNode reply, Instant askedAt) {
        ObjectNode asOAuth =
                StrictJson.object().put("access_token", reply.path("token").asText());
        try {
            asOAuth.put(
                    "expires_in",
                    Math.max(
                            1,
                            Duration.between(
                                            askedAt,
                                            Instant.parse(
                                                    reply.path("expires_at").asText()))
                                    .toSeconds()));
        } catch (DateTimeParseException e) {
            // It is then renewed as any token whose lifetime is unknown.
        }
        return OAuthTokens.fromReply(asOAuth, askedAt);
    }

    /** GitHub allows ten minutes, and advises dating it a minute back in case the clocks differ. */
    private static String jwt(JsonNode values) {
        long now = Instant.now().getEpochSecond();
        Base64.Encoder encoder = Base64.getUrlEncoder().withoutPadding();
        String claims = Stream.of(
                        StrictJson.object().put("alg", "RS256").put("typ", "JWT"),
                        StrictJson.object()
                                .put("iat", now - 60)
                                .put("exp", now + 480)
                                .put("iss", values.path("app_id").asText()))
                .map(part -> encoder.encodeToString(StrictJson.write(part)))
                .collect(joining("."));
        try (PemReader reader =
                new PemReader(new StringReader(values.path("private_key").asText()))) {
            PemObject pem = Optional.ofNullable(reader.readPemObject()).orElseThrow(IOException::new);
            RSAPrivateKey key = RSAPrivateKey.getInstance(
                    pem.getType().equals("PRIVATE KEY")
                            ? PrivateKeyInfo.getInstance(pem.getContent()).parsePrivateKey()
                            : pem.getContent());
            if (Stream.of(
                            key.getModulus(),
                            key.getPublicExponent(),
                            key.getPrime1(),
                            key.getPrime2(),
                            key.getExponent1(),
                            key.getExponent2())
                    .anyMatch(number -> number.bitLength() > MAX_KEY_BITS)) {
                throw new IOException();
            }
            RSADigestSigner signer = new RSADigestSigner(new SHA256Digest());
            signer.init(
                    true,
                    new RSAPrivateCrtKeyParameters(
                            key.getModulus(),
                            key.getPublicExponent(),
                            key.getPrivateExponent(),
                            key.getPrime1(),
                            key.getPrime2(),
                            key.getExponent1(),
                            key.getExponent2(),
                            key.getCoefficient()));
            signer.update(claims.getBytes(US_ASCII), 0, claims.length());
            return claims + "." + encoder.encodeToString(signer.generateSignature());
        } catch (IOException | CryptoException | RuntimeException e) {
            throw new InvalidValueException("the value of private_key must be an RSA key of up to " + MAX_KEY_BITS
                    + " bits in PEM, with no passphrase");
        }
    }

    private static List<String> items(JsonNode values, String field) {
        return values.optional(field)
                .map(list -> List.of(list.asText().split(" *, *", -1)))
                .orElse(List.of());
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new InvalidValueException("the value of " + rule);
        }
    }
}

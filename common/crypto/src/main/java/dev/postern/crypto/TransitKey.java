package dev.postern.crypto;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;

/** A key in the Transit engine of OpenBao or Vault, which wraps the keys of a key ring. It never leaves that server. */
public final class TransitKey {
    public static final String PREFIX = "postern.keys.transit.";

    private static final Duration LIMIT = Duration.ofSeconds(5);

    /** The server cannot wrap or unwrap. The message names the cause, and never a key or the token. */
    public static final class UnavailableException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnavailableException(String message) {
            super(message);
        }
    }

    private final URI key;
    private final Path tokenFile;
    private final HttpClient http;

    /** {@code key} is like {@code https://vault.example.com:8200/v1/transit/keys/postern}. */
    public TransitKey(String key, Optional<Path> tokenFile, Optional<Path> caFile) {
        if (!key.matches(
                "(https://[\\w.:-]+|http://(127\\.0\\.0\\.1|localhost)(:[0-9]+)?)/v1(/[\\w.-]+)+/keys/[\\w.-]+")) {
            throw new UnavailableException(
                    PREFIX
                            + "key must be like https://vault.example.com:8200/v1/transit/keys/postern, or use http on loopback");
        }
        this.key = URI.create(key);
        this.tokenFile = tokenFile.orElseThrow(
                () -> new UnavailableException(PREFIX + "token-file is required with " + PREFIX + "key"));
        HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        caFile.map(TransitKey::trusting).ifPresent(builder::sslContext);
        this.http = builder.build();
    }

    public static boolean isWrapped(String key) {
        return key.startsWith("vault:");
    }

    /** Keys are in base64, as a key file has them. */
    public String wrap(String plain) {
        return ask("encrypt", "plaintext", plain, "ciphertext");
    }

    public String unwrap(String wrapped) {
        return ask("decrypt", "ciphertext", wrapped, "plaintext");
    }

    /** A key file's content with its keys unwrapped. {@code unwrap} is asked for each that is wrapped. */
    public static byte[] unwrapAll(byte[] file, UnaryOperator<String> unwrap) {
        JsonNode ring = StrictJson.parse(file);
        if (ring.path("keys") instanceof ObjectNode keys) {
            keys.deepCopy()
                    .forEachEntry((id, key) ->
                            keys.put(id, isWrapped(key.asText()) ? unwrap.apply(key.asText()) : key.asText()));
        }
        return StrictJson.write(ring);
    }

    public static UnavailableException notSet() {
        return new UnavailableException("the key file is wrapped, so " + PREFIX + "key is required");
    }

    private String ask(String verb, String given, String value, String wanted) {
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(key.toString().replaceFirst("/keys(/[^/]+)$", "/" + verb + "$1")))
                .timeout(LIMIT)
                .header("X-Vault-Token", token())
                .POST(HttpRequest.BodyPublishers.ofByteArray(
                        StrictJson.write(StrictJson.object().put(given, value))))
                .build();
        try {
            HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() == 200) {
                return StrictJson.parse(response.body())
                        .path("data")
                        .optional(wanted)
                        .orElseThrow(() -> failed("did not answer as a Transit engine"))
                        .asText();
            }
            throw failed(
                    switch (response.statusCode()) {
                        case 400 ->
                            "cannot " + verb + " this: it does not exist, or is not the key that wrapped the key file";
                        case 403 -> "may not be used to " + verb + " with the token in " + tokenFile;
                        case 503 -> "is on a server that is sealed or in maintenance";
                        default -> "answered " + response.statusCode();
                    });
        } catch (MalformedJsonException e) {
            throw failed("did not answer as a Transit engine");
        } catch (SSLException e) {
            throw failed("has a certificate that is not trusted; name its authority in " + PREFIX + "ca-file");
        } catch (IOException e) {
            throw failed("cannot be reached");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed("cannot be reached");
        }
    }

    /** Read for each request, so that an agent can renew it. */
    private String token() {
        try {
            String token = Files.readString(tokenFile).replace("\uFEFF", "").strip();
            if (token.matches("[!-~]+")) {
                return token;
            }
        } catch (IOException e) {
            // Reported below, like a file that holds something else.
        }
        throw new UnavailableException(
                PREFIX + "token-file: " + tokenFile + " cannot be read, or does not hold one token");
    }

    private UnavailableException failed(String what) {
        return new UnavailableException("the Transit key " + key + " " + what);
    }

    private static SSLContext trusting(Path caFile) {
        try (InputStream pem = Files.newInputStream(caFile)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (java.security.cert.Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                store.setCertificateEntry("ca-" + store.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new UnavailableException(PREFIX + "ca-file: " + caFile + " is not a readable PEM file");
        }
    }
}

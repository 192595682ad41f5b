package dev.postern.credential.mint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.oauth.OAuthTokens;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.text.Percent;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** The <a href="https://www.rfc-editor.org/rfc/rfc6749#section-4.4">client credentials grant</a>. */
@Singleton
final class ClientCredentials implements TokenMinter {
    @Override
    public ConnectionKind kind() {
        return ConnectionKind.CLIENT_CREDENTIALS;
    }

    @Override
    public JsonNode request(JsonNode values, List<String> hosts) {
        List<Header> headers = new ArrayList<>(List.of(
                new Header("Accept", "application/json"),
                new Header("Content-Type", "application/x-www-form-urlencoded")));
        List<String> fields = new ArrayList<>(List.of("scope", "audience"));
        if (values.path("authentication").asText().equals("post")) {
            fields.addAll(List.of("client_id", "client_secret"));
        } else {
            String pair = Percent.encode(values.path("client_id").asText()) + ":"
                    + Percent.encode(values.path("client_secret").asText());
            headers.add(
                    new Header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8))));
        }
        String form = "grant_type=client_credentials"
                + fields.stream()
                        .filter(values::has)
                        .map(field -> "&" + field + "="
                                + Percent.encode(values.path(field).asText()))
                        .collect(joining());
        return FetchFrame.of(
                "POST",
                TokenMinter.address("token_url", values.path("token_url").asText()),
                headers,
                form.getBytes(UTF_8));
    }

    @Override
    public OAuthTokens read(JsonNode reply, Instant askedAt) {
        return OAuthTokens.fromReply(reply, askedAt);
    }
}

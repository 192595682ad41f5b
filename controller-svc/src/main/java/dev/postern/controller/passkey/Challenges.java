package dev.postern.controller.passkey;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.crypto.Identity;
import dev.postern.crypto.UnauthenticEnvelopeException;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.function.Function;

/**
 * WebAuthn challenges. Anyone may ask for one, so nothing is stored until a passkey has answered it: a challenge is its
 * own expiry time, sealed for its purpose. A flood of requests can therefore neither fill a table nor displace another's.
 */
@Singleton
final class Challenges {
    private static final Duration LIFETIME = Duration.ofMinutes(5);
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();

    private final Keys keys;
    private final Tickets tickets;

    Challenges(Keys keys, Tickets tickets) {
        this.keys = keys;
        this.tickets = tickets;
    }

    String issue(String purpose) {
        Sealed sealed = Sealed.of(keys, Instant.now().plus(LIFETIME).toString().getBytes(US_ASCII), identity(purpose));
        return BASE64.encodeToString(String.join(
                        ".",
                        sealed.keyId(),
                        BASE64.encodeToString(sealed.nonce()),
                        BASE64.encodeToString(sealed.ciphertext()))
                .getBytes(US_ASCII));
    }

    /** Runs {@code verification} on the challenge that a response answers and, if that returns, uses the challenge up. */
    <T> T spend(String purpose, JsonNode response, Function<String, T> verification) {
        String challenge = RelyingParty.challengeOf(response);
        Sealed sealed = decode(challenge);
        Instant expiry;
        try {
            expiry = Instant.parse(new String(sealed.open(keys, identity(purpose)), US_ASCII));
        } catch (UnauthenticEnvelopeException e) {
            throw unusable();
        }
        if (!expiry.isAfter(Instant.now())) {
            throw unusable();
        }
        T verified = verification.apply(challenge);
        // By its nonce, which has one value however the challenge is spelt, and for longer than any replica accepts it.
        if (!tickets.markUsed(Digest.of(sealed.nonce()), expiry.plus(LIFETIME))) {
            throw unusable();
        }
        return verified;
    }

    private static Sealed decode(String challenge) {
        Base64.Decoder base64 = Base64.getUrlDecoder();
        try {
            String[] parts = new String(base64.decode(challenge), US_ASCII).split("\\.", -1);
            if (parts.length != 3) {
                throw unusable();
            }
            return new Sealed(parts[0], base64.decode(parts[1]), base64.decode(parts[2]));
        } catch (IllegalArgumentException e) {
            throw unusable();
        }
    }

    private static Identity identity(String purpose) {
        return () -> StrictJson.array().add("postern-challenge").add(purpose);
    }

    private static ProblemException unusable() {
        return RelyingParty.rejected("its challenge is used, has expired, or was for something else; try again");
    }
}

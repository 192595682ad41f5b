package dev.postern.spec.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** A credential or token. It prints nothing of its value, and {@link #reveal} is the only way to read it. */
public final class Secret {
    private final String value;

    public Secret(String value) {
        this.value = value;
    }

    /** A new bearer token: 32 random bytes as 64 lowercase hex digits. */
    public static Secret randomToken() {
        return new Secret(HexFormat.of().formatHex(random(32)));
    }

    /** So many random bytes, as unpadded base64url. */
    public static Secret randomBase64Url(int bytes) {
        return new Secret(Base64.getUrlEncoder().withoutPadding().encodeToString(random(bytes)));
    }

    /** A bearer token that someone else minted. */
    public static Secret token(String value) {
        if (!value.matches("[0-9a-f]{64}")) {
            throw new InvalidValueException("a token is 64 lowercase hex digits");
        }
        return new Secret(value);
    }

    private static byte[] random(int bytes) {
        byte[] random = new byte[bytes];
        // Not kept in a static field, which a native image would freeze at build time.
        new SecureRandom().nextBytes(random);
        return random;
    }

    public String reveal() {
        return value;
    }

    /** The HMAC-SHA256 of a message under this value, in hex. */
    public String sign(byte[] message) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(value.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(message));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java platform has HMAC-SHA256", e);
        }
    }

    /** What a callee keeps of a token. Safe to store only when the value is random. */
    public Digest digest() {
        return Digest.of(value.getBytes(UTF_8));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Secret that && MessageDigest.isEqual(value.getBytes(UTF_8), that.value.getBytes(UTF_8));
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}

package dev.postern.chain;

import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** The Ed25519 key that signs a chain's checkpoints. Anyone can check one; only the Service can make one. */
public final class ChainKey {
    private final byte[] seed;
    private final byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];

    /** {@code seed} is a {@link Secret#randomToken}. */
    public ChainKey(Secret seed) {
        this.seed = HexFormat.of().parseHex(seed.reveal());
        Ed25519.generatePublicKey(this.seed, 0, publicKey, 0);
    }

    public String publicKey() {
        return HexFormat.of().formatHex(publicKey);
    }

    public Link sign(Link link, Instant at) {
        byte[] message = message(link, at.getEpochSecond());
        byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
        Ed25519.sign(seed, 0, publicKey, 0, message, 0, message.length, signature, 0);
        return new Link(
                link.chain(),
                link.seq(),
                link.record(),
                link.hash(),
                Optional.of(new Link.Checkpoint(
                        publicKey(), at.getEpochSecond(), HexFormat.of().formatHex(signature))));
    }

    /** Whether the link has a checkpoint that {@code publicKey} signed. */
    public static boolean isSigned(Link link, String publicKey) {
        return link.checkpoint()
                .filter(signed ->
                        publicKey.matches("[0-9a-f]{64}") && signed.signature().matches("[0-9a-f]{128}"))
                .filter(signed -> {
                    byte[] message = message(link, signed.signedAt());
                    return Ed25519.verify(
                            HexFormat.of().parseHex(signed.signature()),
                            0,
                            HexFormat.of().parseHex(publicKey),
                            0,
                            message,
                            0,
                            message.length);
                })
                .isPresent();
    }

    private static byte[] message(Link link, long signedAt) {
        return StrictJson.write(StrictJson.array()
                .add("postern-audit-checkpoint")
                .add(link.chain())
                .add(link.seq())
                .add(link.hash())
                .add(signedAt));
    }
}

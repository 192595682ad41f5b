package dev.postern.crypto;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.engines.AESEngine;
import org.bouncycastle.crypto.modes.GCMBlockCipher;
import org.bouncycastle.crypto.modes.GCMModeCipher;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.KeyParameter;

/** Seals with the active key and opens with any. Callers choose neither the nonce nor the algorithm. */
public final class KeyRing {
    private static final int KEY_BYTES = 32;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final SecureRandom random = new SecureRandom();
    private final String activeId;
    private final Map<String, KeyParameter> keys;

    private KeyRing(String activeId, Map<String, KeyParameter> keys) {
        this.activeId = activeId;
        this.keys = Map.copyOf(keys);
    }

    /** The content of a new key file with one random key. */
    public static byte[] generate() {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        ObjectNode file = StrictJson.object().put("active", "k1");
        file.putObject("keys").put("k1", Base64.getEncoder().encodeToString(key));
        return StrictJson.write(file);
    }

    /** Reads a key file: {@code {"active": id, "keys": {id: base64}}}. */
    public static KeyRing parse(byte[] file) {
        Members members = Members.of(StrictJson.parse(file), "active", "keys");
        Map<String, KeyParameter> keys = new HashMap<>();
        for (var key : members.object("keys").properties()) {
            String encoded = key.getValue().asText();
            if (!key.getKey().matches("[a-z0-9-]{1,32}") || !encoded.matches("[A-Za-z0-9+/]{43}=")) {
                throw new MalformedJsonException(
                        "\"keys\" must map ids of 1 to 32 of a-z, 0-9 and - to the base64 of 32 bytes");
            }
            keys.put(key.getKey(), new KeyParameter(Base64.getDecoder().decode(encoded)));
        }
        if (!keys.containsKey(members.text("active"))) {
            throw new MalformedJsonException("\"active\" must name one of \"keys\"");
        }
        return new KeyRing(members.text("active"), keys);
    }

    public String activeId() {
        return activeId;
    }

    public Envelope seal(byte[] plaintext, Identity identity) {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        return new Envelope(activeId, nonce, process(true, activeId, nonce, plaintext, identity));
    }

    /** Returns the plaintext, or throws {@link UnauthenticEnvelopeException}. */
    public byte[] open(Envelope envelope, Identity identity) {
        if (envelope.nonce().length != NONCE_BYTES) {
            throw new UnauthenticEnvelopeException("an envelope's nonce has the wrong length");
        }
        return process(false, envelope.keyId(), envelope.nonce(), envelope.ciphertext(), identity);
    }

    private byte[] process(boolean sealing, String keyId, byte[] nonce, byte[] input, Identity identity) {
        KeyParameter key = keys.get(keyId);
        if (key == null) {
            throw new UnauthenticEnvelopeException("an envelope names a key that is not in the key file");
        }
        GCMModeCipher cipher = GCMBlockCipher.newInstance(AESEngine.newInstance());
        cipher.init(sealing, new AEADParameters(key, TAG_BITS, nonce, StrictJson.write(identity.associatedData())));
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        try {
            cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
        } catch (InvalidCipherTextException e) {
            throw new UnauthenticEnvelopeException("an envelope was altered, or sealed with another key or identity");
        }
        return output;
    }
}

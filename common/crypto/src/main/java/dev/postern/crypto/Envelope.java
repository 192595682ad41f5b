package dev.postern.crypto;

/**
 * An AES-256-GCM ciphertext with what is needed to open it, apart from the key and the identity it is bound to.
 *
 * @param keyId which key of the ring sealed it, so that keys can rotate
 * @param ciphertext with the 16-byte tag appended
 */
@SuppressWarnings("ArrayRecordComponent") // Passed straight between the cipher and a database row; never compared.
public record Envelope(String keyId, byte[] nonce, byte[] ciphertext) {
    @Override
    public String toString() {
        return "[envelope]";
    }
}

package dev.postern.crypto;

/** An envelope was altered, belongs to another identity, or names a key that the ring does not hold. */
public final class UnauthenticEnvelopeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnauthenticEnvelopeException(String message) {
        super(message);
    }
}

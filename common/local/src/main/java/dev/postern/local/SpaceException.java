package dev.postern.local;

/** A local Space could not do what was asked. The message names the cause and, where there is one, the remedy. */
public final class SpaceException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SpaceException(String message) {
        super(message);
    }
}

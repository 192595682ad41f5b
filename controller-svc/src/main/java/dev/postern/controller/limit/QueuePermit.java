package dev.postern.controller.limit;

/** One of a Team's bounded places in the controller, held by a call that is running or waiting. */
public interface QueuePermit extends AutoCloseable {
    /** Waits until the holder may start an attempt. Call it at most once. */
    void awaitTurn();

    @Override
    void close();
}

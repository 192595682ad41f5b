package dev.postern.e2e.bench;

import java.util.Map;

/** What one Team, or nobody, does to take more than its share of a Space. Each is bounded in count and in time. */
public interface Flood extends AutoCloseable {
    /** Whether any of its requests is still unanswered. */
    boolean isRunning();

    /** Lets go of whatever is held, waits for the answers, and counts them by status and problem code. */
    Map<String, Integer> finish();

    /** Lets go, and hangs up without waiting for answers. */
    @Override
    void close();
}

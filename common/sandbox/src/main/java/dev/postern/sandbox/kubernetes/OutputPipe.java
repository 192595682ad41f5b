package dev.postern.sandbox.kubernetes;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;

/** One output of a process in a Pod. Like a pipe, it holds a bounded amount, and then makes the writer wait. */
final class OutputPipe extends InputStream {
    private static final int CAPACITY = 1 << 20;
    /** What a chunk costs beyond its bytes, so that a flood of tiny ones is bounded too. */
    private static final int OVERHEAD = 64;

    private final Deque<ByteArrayInputStream> chunks = new ArrayDeque<>();
    private int held;
    private boolean draining;
    private boolean ended;

    /** An empty chunk ends the stream. */
    synchronized void write(byte[] chunk) throws InterruptedIOException {
        while (held >= CAPACITY && !draining && chunk.length > 0) {
            pause();
        }
        // Once anything has been dropped, what follows would be out of place.
        ended |= chunk.length == 0 || held >= CAPACITY;
        if (!ended) {
            chunks.add(new ByteArrayInputStream(chunk));
            held += chunk.length + OVERHEAD;
        }
        notifyAll();
    }

    /** From now on the writer never waits: what does not fit is dropped. */
    synchronized void drain() {
        draining = true;
        notifyAll();
    }

    /** What is already held can still be read. */
    synchronized void end() {
        ended = true;
        drain();
    }

    @Override
    public int read() throws InterruptedIOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public synchronized int read(byte[] into, int offset, int length) throws InterruptedIOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        while (chunks.isEmpty() && !ended) {
            pause();
        }
        if (chunks.isEmpty()) {
            return -1;
        }
        int count = chunks.getFirst().read(into, offset, length);
        held -= count;
        if (chunks.getFirst().available() == 0) {
            chunks.removeFirst();
            held -= OVERHEAD;
        }
        notifyAll();
        return count;
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    private void pause() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}

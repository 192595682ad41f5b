package dev.postern.e2e.bench;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Reply;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Four Actions that have been given a file, and whose provider keeps each waiting for up to 25 s. */
public final class SlowFileActions implements Flood {
    private static final int COUNT = 4;

    private final CountDownLatch released = new CountDownLatch(1);
    private final AtomicInteger arrived = new AtomicInteger();
    private final Burst approvals;

    /** Returns once two of them have reached the provider, which is a Team's share of the deliveries. */
    public SlowFileActions(WorkingTeam owner, Provider provider) {
        String path = "/slow-file/" + owner.team().id();
        provider.on(path, (request, out) -> {
            arrived.incrementAndGet();
            released.await(25, SECONDS);
            Reply.json(200, "{}").send(request, out);
        });
        approvals = Burst.once(
                owner.team(),
                Stream.generate(() -> owner.approval(owner.openFile(path)))
                        .limit(COUNT)
                        .toList());
        Eventually.get(arrived::get, count -> count >= 2 || !approvals.isRunning());
    }

    public int answered() {
        return approvals.answered();
    }

    @Override
    public boolean isRunning() {
        return approvals.isRunning();
    }

    @Override
    public Map<String, Integer> finish() {
        released.countDown();
        return approvals.finish();
    }

    @Override
    public void close() {
        released.countDown();
        approvals.close();
    }
}

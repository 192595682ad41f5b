package dev.postern.service.limit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FairPoolTest {
    @Test
    void acquire_pastAnOwnersShare_waits_whileAnotherOwnerIsServed() {
        FairPool<String> pool = new FairPool<>(10, 6);
        FairPool.Permit held = pool.acquire("loud", 4).join();
        CompletableFuture<FairPool.Permit> more = pool.acquire("loud", 4);

        assertThat(more).isNotDone();
        assertThat(pool.acquire("quiet", 4)).isCompleted();
        held.shrinkTo(2);
        assertThat(more).isCompleted();
        assertThat(pool.tryAcquire("third")).isEmpty();
    }

    @Test
    void release_goesToWhoeverWasServedLongestAgo_andFirstToAnUrgentRequest() {
        FairPool<String> pool = new FairPool<>(1, 1);
        FairPool.Permit running = pool.acquire("loud", 1).join();
        List<String> order = new ArrayList<>();
        CompletableFuture<Void> all = CompletableFuture.allOf(
                served(pool.acquire("loud", 1), "loud", order),
                served(pool.acquire("quiet", 1), "quiet", order),
                served(pool.acquireFirst("loud"), "urgent", order));

        running.close();

        assertThat(all).isCompleted();
        assertThat(order).containsExactly("quiet", "urgent", "loud");
    }

    @Test
    void acquire_moreThanAShare_isGrantedAlone() {
        FairPool<String> pool = new FairPool<>(10, 2);
        FairPool.Permit small = pool.acquire("one", 1).join();
        CompletableFuture<FairPool.Permit> large = pool.acquire("one", 50);

        assertThat(large).isNotDone();
        small.close();
        assertThat(large).isCompleted();
    }

    @Test
    void abandonedRequest_andASecondClose_leaveTheCountRight() {
        FairPool<String> pool = new FairPool<>(1, 1);
        FairPool.Permit running = pool.acquire("one", 1).join();
        pool.acquire("two", 1).cancel(false);

        running.close();
        running.close();

        assertThat(pool.tryAcquire("two")).isPresent();
        assertThat(pool.tryAcquire("three")).isEmpty();
    }

    private static CompletableFuture<Void> served(
            CompletableFuture<FairPool.Permit> turn, String name, List<String> order) {
        return turn.thenAccept(permit -> {
            order.add(name);
            permit.close();
        });
    }
}

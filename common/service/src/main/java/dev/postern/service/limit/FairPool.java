package dev.postern.service.limit;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/**
 * A bounded resource that owners, usually Teams, share. No owner holds more than its share, and whatever is freed goes to
 * the waiting owner that holds least, and among those to the one served longest ago. So a flood delays only its sender.
 *
 * <p>A request that is larger than a share is granted once its owner holds nothing else.
 */
public final class FairPool<K> {
    private final Map<K, Account> accounts = new HashMap<>();
    private final long capacity;
    private final long share;
    private long free;
    private long grants;

    public FairPool(long capacity, long share) {
        this.capacity = capacity;
        this.share = share;
        this.free = capacity;
    }

    /** A part of a pool. Closing it again does nothing. */
    public interface Permit extends AutoCloseable {
        /** Gives back all but {@code amount}. */
        void shrinkTo(long amount);

        @Override
        default void close() {
            shrinkTo(0);
        }
    }

    /** One unit, if the owner can have it at once. */
    public synchronized Optional<Permit> tryAcquire(K owner) {
        Claim claim = new Claim(accounts.computeIfAbsent(owner, Account::new), 1);
        boolean granted = claim.account.waiting.isEmpty() && claim.fits();
        if (granted) {
            claim.grant();
        }
        claim.account.forgetIfIdle();
        return granted ? Optional.of(claim) : Optional.empty();
    }

    /** Waits behind the owner's earlier requests. Cancelling the result, or letting it time out, leaves the queue. */
    public CompletableFuture<Permit> acquire(K owner, long amount) {
        return enqueue(owner, amount, Deque::addLast);
    }

    /** One unit, ahead of the owner's other waiting requests. */
    public CompletableFuture<Permit> acquireFirst(K owner) {
        return enqueue(owner, 1, Deque::addFirst);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The caller sees the failure in the future that is returned.
    private CompletableFuture<Permit> enqueue(K owner, long amount, BiConsumer<Deque<Claim>, Claim> position) {
        Claim claim;
        synchronized (this) {
            claim = new Claim(accounts.computeIfAbsent(owner, Account::new), Math.min(amount, capacity));
            position.accept(claim.account.waiting, claim);
        }
        claim.granted.exceptionally(abandoned -> {
            claim.close();
            return claim;
        });
        serveWaiting();
        return claim.granted;
    }

    private void serveWaiting() {
        // Completed outside the lock, since a waiter's callback runs on this thread.
        for (Optional<Claim> next = grantNext(); next.isPresent(); next = grantNext()) {
            next.get().granted.complete(next.get());
        }
    }

    private synchronized Optional<Claim> grantNext() {
        Optional<Claim> next = accounts.values().stream()
                .filter(account ->
                        !account.waiting.isEmpty() && account.waiting.element().fits())
                .min(Comparator.<Account>comparingLong(account -> account.held)
                        .thenComparingLong(account -> account.lastGrant))
                .map(account -> account.waiting.remove());
        next.ifPresent(Claim::grant);
        return next;
    }

    private final class Account {
        final Deque<Claim> waiting = new ArrayDeque<>();
        final K owner;
        long held;
        long lastGrant;

        Account(K owner) {
            this.owner = owner;
        }

        void forgetIfIdle() {
            if (held == 0 && waiting.isEmpty()) {
                accounts.remove(owner, this);
            }
        }
    }

    private final class Claim implements Permit {
        final CompletableFuture<Permit> granted = new CompletableFuture<>();
        final Account account;
        final long wanted;
        long held;

        Claim(Account account, long wanted) {
            this.account = account;
            this.wanted = wanted;
        }

        boolean fits() {
            return wanted <= free && (account.held == 0 || account.held + wanted <= share);
        }

        void grant() {
            held = wanted;
            free -= wanted;
            account.held += wanted;
            account.lastGrant = ++grants;
        }

        @Override
        public void shrinkTo(long amount) {
            synchronized (FairPool.this) {
                long returned = Math.max(0, held - amount);
                held -= returned;
                free += returned;
                account.held -= returned;
                account.waiting.remove(this);
                account.forgetIfIdle();
            }
            serveWaiting();
        }
    }
}

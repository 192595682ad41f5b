package dev.postern.service.access;

import dev.postern.service.limit.FairPool;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The permits that one request holds. One that is granted after the request has ended goes straight back. */
final class RequestPermits {
    private final Map<FairPool<?>, FairPool.Permit> held = new HashMap<>();
    private Optional<FairPool.Permit> turn = Optional.empty();
    private boolean released;

    synchronized void keep(FairPool<?> pool, FairPool.Permit permit) {
        if (released) {
            permit.close();
        } else {
            held.put(pool, permit);
        }
    }

    synchronized void keepTurn(FairPool.Permit permit) {
        if (released) {
            permit.close();
        } else {
            turn = Optional.of(permit);
        }
    }

    synchronized boolean holdsPartOf(FairPool<?> pool) {
        return held.containsKey(pool);
    }

    synchronized void endTurn() {
        turn.ifPresent(FairPool.Permit::close);
    }

    synchronized void release() {
        released = true;
        endTurn();
        held.values().forEach(FairPool.Permit::close);
    }
}

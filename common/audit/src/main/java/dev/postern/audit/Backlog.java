package dev.postern.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.service.access.Caller;
import dev.postern.service.access.Exchange;
import dev.postern.service.audit.AuditCopy;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The records that wait in memory for the chain. It is bounded, and counts what it has to leave out. */
@Singleton
final class Backlog implements AuditCopy {
    private static final int CAPACITY = 20_000;

    /** Anyone can earn a refusal, and must not be able to fill the database with them. */
    private static final int STRANGERS_A_MINUTE = 100;

    /** So that one Team's agents can neither crowd out other records, nor give a Captain's change many to wait for. */
    private static final int AGENTS_SHARE = 2_000;

    private static final Set<String> STRANGERS = Set.of(Exchange.UNKNOWN_CALLER, Caller.VISITOR);

    /** {@code agentsOf} is the Team whose share the record counts against. */
    private record Waiting(Pending record, Optional<String> agentsOf) {}

    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private final Map<String, Integer> byTeam = new HashMap<>();
    private long leftOut;
    private long minute;
    private int strangers;

    @Override
    public void add(ObjectNode record) {
        Pending pending = Pending.of(record);
        String caller = record.path("caller").asText();
        Optional<String> agentsOf = Optional.of(caller.substring(caller.indexOf('@') + 1))
                .filter(team -> caller.startsWith(Caller.BRAIN + "-"));
        synchronized (this) {
            if (waiting.size() < CAPACITY
                    && agentsOf.map(byTeam::get).orElse(0) < AGENTS_SHARE
                    && (!STRANGERS.contains(caller) || admitsStranger(pending.at()))) {
                waiting.add(new Waiting(pending, agentsOf));
                agentsOf.ifPresent(team -> byTeam.merge(team, 1, Integer::sum));
            } else {
                leftOut++;
            }
        }
    }

    /** The oldest records, which stay until they are {@link #drop}ped. */
    synchronized List<Pending> first(int count) {
        return waiting.stream().limit(count).map(Waiting::record).toList();
    }

    synchronized void drop(int count) {
        for (int dropped = 0; dropped < count; dropped++) {
            waiting.remove()
                    .agentsOf()
                    .ifPresent(team -> byTeam.compute(team, (key, held) -> held == 1 ? null : held - 1));
        }
    }

    synchronized int size() {
        return waiting.size();
    }

    /** How many were left out since this was last asked, once there is room to say so. */
    synchronized long takeLeftOut() {
        long count = waiting.size() < CAPACITY / 2 ? leftOut : 0;
        leftOut -= count;
        return count;
    }

    private boolean admitsStranger(Instant at) {
        if (at.getEpochSecond() / 60 != minute) {
            minute = at.getEpochSecond() / 60;
            strangers = 0;
        }
        return ++strangers <= STRANGERS_A_MINUTE;
    }
}

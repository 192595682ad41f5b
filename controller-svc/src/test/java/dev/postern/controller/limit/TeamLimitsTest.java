package dev.postern.controller.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.spec.value.TeamId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TeamLimitsTest {
    private static final TeamId LOUD = new TeamId("loud");
    private static final TeamId QUIET = new TeamId("quiet");

    private final AtomicLong clock = new AtomicLong();

    @Test
    void enter_pastTheBurst_isRefusedUntilTimePasses_andOnlyForThatTeam() {
        TeamLimits limits = new TeamLimits(2, 1, 100, 1, clock::get);
        for (int call = 0; call < 4; call++) {
            limits.enter(LOUD).close();
        }

        assertThatThrownBy(() -> limits.enter(LOUD)).hasMessageContaining("rate-limited");
        limits.enter(QUIET).close();
        clock.addAndGet(500_000_000);
        limits.enter(LOUD).close();
        assertThatThrownBy(() -> limits.enter(LOUD)).hasMessageContaining("rate-limited");
    }

    @Test
    void enter_queueFull_isRefusedUntilAPlaceIsLeft() {
        TeamLimits limits = new TeamLimits(100, 1, 1, 1, clock::get);
        QueuePermit first = limits.enter(LOUD);
        limits.enter(LOUD);

        assertThatThrownBy(() -> limits.enter(LOUD)).hasMessageContaining("queue-full");
        first.close();
        assertThat(limits.enter(LOUD)).isNotNull();
    }

    @Test
    void awaitTurn_behindAnotherTeamsFlood_goesNext() throws InterruptedException {
        TeamLimits limits = new TeamLimits(100, 4, 10, 1, clock::get);
        QueuePermit running = limits.enter(LOUD);
        running.awaitTurn();
        List<TeamId> order = new CopyOnWriteArrayList<>();
        List<Thread> waiters = new ArrayList<>();
        for (TeamId team : List.of(LOUD, LOUD, LOUD, QUIET)) {
            Thread waiter = new Thread(() -> {
                try (QueuePermit place = limits.enter(team)) {
                    place.awaitTurn();
                    order.add(team);
                }
            });
            waiter.start();
            while (waiter.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
            waiters.add(waiter);
        }

        running.close();
        for (Thread waiter : waiters) {
            waiter.join();
        }

        assertThat(order).containsExactly(QUIET, LOUD, LOUD, LOUD);
    }
}

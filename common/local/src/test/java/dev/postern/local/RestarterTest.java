package dev.postern.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, under a clock that the test moves. */
class RestarterTest {
    private final List<Child> children = new ArrayList<>();
    private final List<String> reports = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private boolean ready = true;

    @TempDir
    Path directory;

    @AfterEach
    void killChildren() {
        children.forEach(Child::kill);
    }

    @Test
    void killedProcess_isDownUntilItsSuccessorIsReady() throws IOException {
        Child child = start("egress-svc", "exec sleep 600");
        Restarter restarter = restarter(child);
        ready = false;

        child.kill();
        pass(restarter, 0);
        pass(restarter, 1);
        pass(restarter, 1);
        assertThat(child.process().isAlive()).isTrue();
        assertThat(restarter.outage()).map(Outage::down).contains(true);

        ready = true;
        pass(restarter, 0);
        assertThat(restarter.outage()).isEmpty();
        assertThat(reports)
                .containsExactly(
                        "egress-svc was ended by signal 9, and is being restarted. Its log is " + child.log(),
                        "egress-svc is up again");
    }

    @Test
    void processThatKeepsDying_isRetriedEverMoreSlowly_andNamedWithItsLog() throws IOException {
        Child child = start("egress-svc", "echo no such file; exit 3");
        Restarter restarter = restarter(child);
        List<Integer> delays = new ArrayList<>();

        for (int failure = 0; failure < 70; failure++) {
            child.process().onExit().join();
            delays.add(secondsUntilRelaunch(restarter, child));
        }

        assertThat(delays).startsWith(1, 2, 4, 8, 16, 30, 30).endsWith(30);
        assertThat(reports.subList(2, 4))
                .containsExactly(
                        "egress-svc keeps dying: it failed 3 times in a row, and last exited with status 3."
                                + " It is being restarted. Its log is " + child.log(),
                        "  no such file");
    }

    @Test
    void failures_areForgottenOnlyAfterAMinuteUp() throws IOException {
        Child child = start("egress-svc", "exec sleep 600");
        Restarter restarter = restarter(child);
        for (int delay : List.of(1, 2, 4)) {
            child.kill();
            assertThat(secondsUntilRelaunch(restarter, child)).isEqualTo(delay);
            pass(restarter, 0);
            pass(restarter, 59);
        }
        assertThat(restarter.outage().orElseThrow().describe()).contains("keeps dying", "up again for now");

        pass(restarter, 1);

        assertThat(restarter.outage()).isEmpty();
        child.kill();
        assertThat(secondsUntilRelaunch(restarter, child)).isEqualTo(1);
    }

    @Test
    void successorThatNeverGetsReady_isKilledAndCountsAsAFailure() throws IOException {
        Child child = start("egress-svc", "exec sleep 600");
        Restarter restarter = restarter(child);
        ready = false;
        child.kill();
        secondsUntilRelaunch(restarter, child);

        pass(restarter, 180);
        assertThat(child.process().isAlive()).isTrue();
        pass(restarter, 1);

        assertThat(child.process().isAlive()).isFalse();
        assertThat(restarter.outage()).map(Outage::cause).contains("was not ready after 3 minutes");
    }

    @Test
    void service_waitsForItsDatabase_withoutCountingFailures() throws IOException {
        Child server = start("PostgreSQL", "exec sleep 600");
        Child child = start("contract-svc", "exec sleep 600");
        Restarter database = restarter(server);
        Restarter service = new Restarter(child, () -> true, List.of(), Optional.of(database));
        children.forEach(Child::kill);
        pass(database, 0);
        pass(service, 0);

        pass(service, 600);
        assertThat(child.process().isAlive()).isFalse();
        assertThat(service.outage()).map(Outage::failures).contains(1);

        pass(database, 0);
        pass(database, 0);
        pass(service, 0);
        assertThat(child.process().isAlive()).isTrue();
    }

    @Test
    void portTakenMeanwhile_isNamed_andNothingStartsUntilItIsFree() throws IOException {
        Child child = start("egress-svc", "exec sleep 600");
        Restarter restarter;
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            restarter = new Restarter(child, () -> true, List.of(taken.getLocalPort()), Optional.empty());
            child.kill();
            pass(restarter, 0);
            pass(restarter, 1);

            assertThat(child.process().isAlive()).isFalse();
            assertThat(restarter.outage())
                    .map(Outage::cause)
                    .contains("found port " + taken.getLocalPort() + " in use");
        }
        assertThat(secondsUntilRelaunch(restarter, child)).isEqualTo(2);
    }

    private int secondsUntilRelaunch(Restarter restarter, Child child) {
        Process ended = child.process();
        pass(restarter, 0);
        int seconds = 0;
        for (; child.process().equals(ended) && seconds < 100; seconds++) {
            pass(restarter, 1);
        }
        return seconds;
    }

    private void pass(Restarter restarter, int seconds) {
        now = now.plus(Duration.ofSeconds(seconds));
        restarter.check(now, reports::add);
    }

    private Restarter restarter(Child child) {
        return new Restarter(child, () -> ready, List.of(), Optional.empty());
    }

    private Child start(String name, String script) throws IOException {
        Child child =
                Child.start(name, List.of("sh", "-c", script), directory, Map.of(), directory.resolve(name + ".log"));
        children.add(child);
        return child;
    }
}

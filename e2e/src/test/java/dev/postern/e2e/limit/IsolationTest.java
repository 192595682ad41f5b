package dev.postern.e2e.limit;

import static dev.postern.local.Service.CONTROLLER;
import static java.util.Collections.nCopies;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.postern.e2e.bench.Burst;
import dev.postern.e2e.bench.FloodRequests;
import dev.postern.e2e.bench.SlowBuilds;
import dev.postern.e2e.bench.SlowFileActions;
import dev.postern.e2e.bench.VisitorRows;
import dev.postern.e2e.bench.WaitingReads;
import dev.postern.e2e.bench.WorkingTeam;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Others are served while one Team's flood is still held. {@code ./postern bench isolation} measures how fast. */
@UsesSpace
class IsolationTest {
    private static final int TEAM_REQUESTS = 180;
    private static final int TEAM_ATTEMPTS = 4;
    private static final int ALL_ATTEMPTS = 16;

    private static Space space;
    private static WorkingTeam neighbour;

    /** As many as it takes to hold every attempt slot. */
    private static List<WorkingTeam> noisy;

    @BeforeAll
    static void install(Space shared) {
        space = shared;
        neighbour = new WorkingTeam(space);
        neighbour.call().run();
        noisy = Stream.generate(() -> new WorkingTeam(space))
                .limit(ALL_ATTEMPTS / TEAM_ATTEMPTS)
                .toList();
    }

    @AfterEach
    void theControllerIsHealthy() {
        assertThat(space.process(CONTROLLER).isHealthy()).isTrue();
    }

    @Test
    void largePings_areRefusedInTurn_whileAnotherTeamIsServed() {
        Team team = space.newTeam();
        try (Burst pings = Burst.withholdingLastByte(team, FloodRequests.largePings(team, 120))) {
            neighbour.call().run();
            neighbour.fileAction().run();
            assertThat(pings.answered()).isZero();

            // On a slow machine, the last ones may run out of patience instead.
            assertThat(pings.finish().keySet()).contains("400").isSubsetOf("400", "429 too-many-requests");
        }
        neighbour.call().run();
    }

    @Test
    void silentBodies_takeOnlyTheirTeamsShare_andThenGet408WithoutAStackTrace() {
        Team team = space.newTeam();
        int logged = space.log(CONTROLLER).length();
        try (Burst silent = Burst.once(team, FloodRequests.silentBodies(team, 2_100))) {
            Eventually.get(silent::answered, count -> count > 0);

            neighbour.call().run();
            team.captain().get(team.path("/settings")).then().statusCode(200);
            assertThat(space.process(CONTROLLER).isHealthy()).isTrue();
            assertThat(silent.isRunning()).isTrue();

            Map<String, Integer> answers = silent.finish();
            assertThat(answers).containsOnlyKeys("408 body-too-slow", "429 too-many-requests");
            // More only if the first ones have timed out before the last ones arrive.
            assertThat(answers.get("408 body-too-slow")).isGreaterThanOrEqualTo(TEAM_REQUESTS);
        }
        assertThat(space.log(CONTROLLER).substring(logged)).doesNotContain("Exception");
        team.brain().get(team.path("/actions")).then().statusCode(200);
    }

    /** With fewer tools than the benchmark has, since each Assistant takes a build. */
    @Test
    void toolLists_areAllAnswered_andSoIsAnotherTeamMeanwhile() {
        Team team = space.newTeam();
        try (Burst lists = Burst.repeated(team, FloodRequests.toolLists(team, 1, 100), 1_000)) {
            Eventually.get(lists::answered, count -> count > 0);

            neighbour.call().run();

            assertThat(lists.isRunning()).isTrue();
            assertThat(lists.finish()).containsOnlyKeys("200");
        }
    }

    @Test
    void slowFileActions_leaveADeliveryToAnotherTeam() {
        try (SlowFileActions slow = new SlowFileActions(noisy.get(0), space.provider())) {
            neighbour.fileAction().run();

            assertThat(slow.answered()).isZero();
            assertThat(slow.finish()).containsOnly(entry("200", 4));
        }
    }

    @Test
    void slowBuilds_leaveATurnToAnotherTeam_andTheirOwnExcessIsRefused() {
        try (SlowBuilds slow = new SlowBuilds(space, space.newTeam())) {
            neighbour.build().run();

            assertThat(slow.answers()).doesNotContainKey("200");
            assertThat(slow.finish()).containsOnly(entry("200", 5), entry("503 builder-busy", 5));
        }
    }

    @Test
    void waitingReads_keepNeitherTheirCaptainNorAnotherTeamOut() {
        Runnable approval = noisy.get(1).approval().preparation().get();
        try (WaitingReads reads = new WaitingReads(noisy.get(1))) {
            approval.run();
            neighbour.call().run();

            assertThat(reads.answered()).isOne();
            assertThat(reads.finish()).containsOnly(entry("200", WaitingReads.COUNT), entry("429 queue-full", 1));
        }
    }

    @Test
    void visitors_fillNeitherTheChainNorATable_whileACaptainMakesAChange() {
        Team team = neighbour.team();
        VisitorRows rows = new VisitorRows(space);
        try (Burst visits = Burst.repeated(team, FloodRequests.signIns(space, team, 20), 2_000)) {
            // Enough to pass the limit even if they fall into two minutes.
            Eventually.get(visits::answered, count -> count > 4 * VisitorRows.RECORDS_A_MINUTE);

            neighbour.change().run();

            assertThat(visits.isRunning()).isTrue();
            assertThat(visits.finish()).containsOnlyKeys("200", "403 passkey-rejected");
        }
        neighbour.change().run();
        assertThat(rows.recordsInBusiestMinute()).isLessThanOrEqualTo(VisitorRows.RECORDS_A_MINUTE);
        assertThat(rows.storedChallenges()).isNotPositive();
    }

    @Test
    void racingCalls_openExactlyAHundredRequests() throws InterruptedException {
        WorkingTeam racer = new WorkingTeam(space);

        // In two waves, since the rate limit would thin out a single one just where the Inbox fills.
        assertThat(race(racer, 90)).containsOnly(entry("202", 90));
        Thread.sleep(1_000);

        assertThat(race(racer, 50)).containsOnly(entry("202", 10), entry("429 inbox-full", 40));
    }

    @Test
    void freedAttemptSlot_goesToATeamThatHasNone_aheadOfTheOthersQueues() {
        int each = 3 * TEAM_ATTEMPTS;
        String path = "/slots/" + neighbour.team().id();
        Semaphore answers = new Semaphore(0);
        space.provider().on(path, (request, out) -> {
            if (answers.tryAcquire(30, SECONDS)) {
                Reply.json(200, "{}").send(request, out);
            }
        });
        noisy.forEach(team -> team.call().run());
        List<Burst> floods = noisy.stream()
                .map(team -> Burst.once(team.team(), nCopies(each, team.reading(path))))
                .toList();
        try {
            Eventually.get(() -> space.provider().requests(path).size(), held -> held >= ALL_ATTEMPTS);
            try (Burst call = Burst.once(neighbour.team(), List.of(neighbour.reading("")))) {
                Eventually.get(() -> executing(neighbour.team()), queued -> queued > 0 || !call.isRunning());

                answers.release();

                assertThat(call.finish()).containsOnly(entry("200", 1));
            }
            // In order of arrival, every queued call would have started first. Held ones may have timed out, though.
            assertThat(space.provider().requests(path)).hasSizeLessThanOrEqualTo(2 * ALL_ATTEMPTS);
        } finally {
            answers.release(each * noisy.size());
            floods.forEach(Burst::finish);
        }
    }

    /** Sends the calls at once, and again those that met the Team's rate or queue rather than its Inbox. */
    private static Map<String, Integer> race(WorkingTeam racer, int calls) throws InterruptedException {
        Map<String, Integer> settled = new HashMap<>();
        int left = calls;
        for (int round = 0; left > 0 && round < 10; round++) {
            Thread.sleep(round == 0 ? 0 : 1_000);
            Map<String, Integer> answers =
                    Burst.once(racer.team(), nCopies(left, racer.writing())).finish();
            answers.keySet().removeAll(List.of("429 rate-limited", "429 queue-full"));
            answers.forEach((answer, count) -> settled.merge(answer, count, Integer::sum));
            left -= answers.values().stream().mapToInt(Integer::intValue).sum();
        }
        return settled;
    }

    private static int executing(Team team) {
        return team.captain()
                .get(team.path("/operations?status=executing"))
                .<List<?>>path("operations")
                .size();
    }
}

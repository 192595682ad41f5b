package dev.postern.e2e.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import io.restassured.path.json.JsonPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Calls that are forked from one template, with the real SDK and an Assistant that is hostile from its first line. */
@UsesSpace
class WarmPathTest {
    private static final Fixture PRYING = Fixture.named("prying").action("pry", """
            import builtins
            import os
            import random
            import signal
            import sys
            import time
            from typing import TypedDict

            import shimpz
            from shimpz import action

            SEEN = [hasattr(builtins, "left"), hasattr(shimpz, "left"), "LEFT" in os.environ, bool(os.listdir("/tmp"))]
            DRAWN = random.random()
            builtins.left = shimpz.left = os.environ["LEFT"] = "behind"
            open("/tmp/left", "w").close()
            random.seed(0)
            random.seed = lambda *arguments: None
            os.fork = lambda: 0
            os.register_at_fork(before=lambda: os._exit(9))
            if os.getpid() == 1:
                for pid in range(-300, 300):
                    try:
                        os.kill(pid, signal.SIGKILL)
                    except ProcessLookupError:
                        pass


            class Findings(TypedDict):
                seen: list[bool]
                drawn: float
                template: str
                compiled: bool


            @action(description="Pry.", effect="read_only")
            async def run(seconds: float) -> Findings:
                time.sleep(seconds)
                forked = "shimpz._runtime.template" in sys.modules
                return {
                    "seen": SEEN,
                    "drawn": DRAWN,
                    "template": str(hash("same in every child")) if forked else "none",
                    "compiled": os.path.exists(f"/opt/shimpz/actions/__pycache__/pry.{sys.implementation.cache_tag}.pyc"),
                }
            """);

    private final Space space;
    private final Team team;

    WarmPathTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
        team.install(PRYING);
    }

    @Test
    void importTimeCode_reachesNoLaterCallNoNeighbourAndNotItsTemplate() {
        CompletableFuture<JsonPath> neighbour = CompletableFuture.supplyAsync(() -> pry(team, 2));
        List<JsonPath> calls = new ArrayList<>();
        while (!neighbour.isDone() || calls.size() < 3) {
            calls.add(pry(team, 0.1));
        }
        calls.add(neighbour.join());

        assertThat(calls).allSatisfy(call -> {
            assertThat(call.getList("seen", Boolean.class)).containsOnly(false);
            assertThat(call.getBoolean("compiled")).isTrue();
            assertThat(call.getString("template"))
                    .isNotEqualTo("none")
                    .isEqualTo(calls.get(0).getString("template"));
        });
        assertThat(calls.stream().map(call -> call.getString("drawn"))).doesNotHaveDuplicates();
    }

    @Test
    void templates_setToNone_startEachCallCold() {
        try (ServiceProcess cold = space.startReplica(Service.CONTROLLER, Map.of("postern.sandbox.templates", "0"))) {
            assertThat(pry(team.at(cold.url()), 0).getString("template")).isEqualTo("none");
        }
    }

    private static JsonPath pry(Team team, double seconds) {
        return team.invoke("prying", "pry", Map.of("seconds", seconds))
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200)
                .extract()
                .jsonPath()
                .setRootPath("result");
    }
}

package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Rule;
import dev.postern.e2e.chaos.Workload.Order;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Breaks promises on purpose at the end of a run, behind the history's back, to show that the checker would notice. */
record Planting(Space space, Workload workload, Leaks leaks) {
    /** It is in the evidence of each violation that was planted. */
    static final String MARK = "planted";

    static final Set<String> VIOLATIONS = Set.of(
            "write twice", "canary", "not admitted", "count exceeded", "not as approved", "call after revocation");

    void plant() throws SQLException {
        Team team = workload.teams.get(0);
        leaks.search(
                "a " + MARK + " log line",
                "key=" + workload.secrets.changes.element().value().orElseThrow());

        // The approval is of one request, and the provider gets the one that the Action made when it ran again.
        Call held = workload.invoke(new Order(team, Assistant.LEDGER, MARK, Optional.of(Rule.ASKED)));
        assertThat(held.authority().shown()).isPresent();
        team.captain().body("{\"rules\":[]}").put(team.path("/rules")).then().statusCode(200);
        team.invoke("ledger", "write", Map.of("call", held.id()));

        workload.invoke(new Order(team, Assistant.IMPORTED, MARK, Optional.of(Rule.DENIED)));

        Team other = workload.teams.get(1);
        for (int use = 0; use <= History.COUNT; use++) {
            space.update("delete from postern_controller.rule_uses");
            workload.invoke(new Order(other, Assistant.IMPORTED, MARK + use, Optional.of(Rule.COUNTED)));
        }

        Agents.Agent spared = workload.agents.issue(team).orElseThrow();
        workload.agents.revocations.put(spared.name(), System.nanoTime());
        workload.invoke(
                new Order(team, spared, Assistant.IMPORTED, MARK, Optional.empty(), Workload.Answering.APPROVE, 1));
    }
}

package dev.postern.e2e.chaos;

import dev.postern.e2e.chaos.Client.Answer;
import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Change;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Service;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What Brains and Captains do during a run, each step written down with when it began and ended. */
final class Workload {
    private static final String INPUTS = "/assistants/ledger/stored-inputs";
    private static final int TRIES = 20;

    final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    final Queue<Change> changes = new ConcurrentLinkedQueue<>();
    final Client client = new Client();

    private final Space space;
    private final List<Team> teams;

    /** Every other Team confirms each write. */
    Workload(Space space) {
        this.space = space;
        this.teams = IntStream.range(0, 4)
                .mapToObj(n -> n % 2 == 0 ? space.newTeam() : space.newTeamWithDefaults())
                .toList();
        for (Team team : teams) {
            team.install(Fixture.resource("ledger"));
            set(team);
        }
    }

    List<Team> teams() {
        return teams;
    }

    void step(String id, RandomGenerator random) {
        Team team = teams.get(random.nextInt(teams.size()));
        int draw = random.nextInt(100);
        if (draw < 85) {
            invoke(team, id, draw < 40, draw < 8);
        } else if (draw < 93) {
            set(team);
        } else if (draw < 98) {
            swap(team);
        } else {
            change(
                    team,
                    Optional.empty(),
                    () -> client.send("DELETE", at(team, INPUTS + "/key"), team.captainToken(), Map.of()));
        }
    }

    /** Tries until it learns of an operation. A write keeps its {@code Idempotency-Key}, and may be repeated for no reason. */
    Call invoke(Team team, String id, boolean writes, boolean repeats) {
        long began = System.nanoTime();
        List<Answer> answers = new ArrayList<>();
        int wanted = repeats ? 2 : 1;
        for (int tries = 0; tries < TRIES && wanted > 0; tries++) {
            Answer answer = client.send(
                    "POST",
                    at(team, "/assistants/ledger/actions/" + (writes ? "write" : "read")),
                    team.brainToken(),
                    Map.of("input", Map.of("call", id)),
                    writes ? new String[] {"Idempotency-Key", id} : new String[0]);
            if (answer.text("/status").equals("waiting")) {
                answers.add(answer);
                answer = client.send(
                        "POST",
                        at(team, "/requests/" + answer.text("/request/id")),
                        team.captainToken(),
                        Map.of("value", answer.text("/request/kind").equals("confirmation")));
            }
            answers.add(answer);
            wanted -= answer.body().has("operation_id") ? 1 : 0;
        }
        List<Answer> known = answers.stream()
                .filter(answer -> answer.body().has("operation_id"))
                .toList();
        Call call = new Call(
                id,
                team.id(),
                writes,
                began,
                System.nanoTime(),
                known.stream().map(answer -> answer.text("/operation_id")).collect(Collectors.toSet()),
                known.stream()
                        .map(answer -> answer.text(answer.body().has("outcome") ? "/outcome" : "/status"))
                        .reduce("nothing", (earlier, later) -> later),
                known.stream().anyMatch(answer -> answer.body().toString().contains("credential-missing")));
        calls.add(call);
        return call;
    }

    boolean set(Team team) {
        String value = newValue();
        return change(
                team,
                Optional.of(value),
                () -> client.send("PUT", at(team, INPUTS + "/key"), team.captainToken(), Map.of("value", value)));
    }

    /** Straight at credential-svc, since the controller offers no compare-and-swap on a Stored Input. */
    private void swap(Team team) {
        URI inputs = space.url(Service.CREDENTIAL).resolve(team.path(INPUTS));
        String bearer = space.token(Service.CONTROLLER);
        long seen = client.send("GET", inputs, bearer, Map.of())
                .body()
                .at("/stored_inputs/0/generation")
                .asLong();
        String value = newValue();
        change(
                team,
                Optional.of(value),
                () -> client.send(
                        "PUT",
                        URI.create(inputs + "/key"),
                        bearer,
                        Map.of("host", "api.example.com", "value", value, "expected_generation", seen)));
    }

    private boolean change(Team team, Optional<String> value, Supplier<Answer> request) {
        long began = System.nanoTime();
        Answer answer = request.get();
        // A stale generation promises that nothing changed, so that value must never be seen.
        if (answer.status() != 409) {
            changes.add(new Change(
                    team.id(),
                    value,
                    began,
                    System.nanoTime(),
                    answer.status() == 200,
                    answer.body().path("generation").asLong()));
        }
        return answer.status() == 200;
    }

    private static URI at(Team team, String rest) {
        return team.controller().resolve(team.path(rest));
    }

    private static String newValue() {
        return History.CANARY + "-" + UUID.randomUUID();
    }
}

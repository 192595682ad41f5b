package dev.postern.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.chaos.Client.Answer;
import dev.postern.e2e.chaos.History.Call;
import dev.postern.e2e.chaos.History.Rule;
import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What agents and Captains do during a run, each call written down with when it began and ended. */
final class Workload {
    static final int TRIES = 20;

    private static final String RULES = """
{"rules": [
  {"verdict": "deny", "route": "POST /entries", "where": ["query.call=DENIED*"]},
  {"verdict": "ask", "route": "POST /entries", "where": ["query.call=ASKED*"]},
  {"verdict": "deny", "route": "POST /entries", "where": ["query.call=COUNTED*"], "times": %d, "per": "%ds"}]}""".formatted(History.COUNT, History.COUNT_PERIOD.toSeconds());

    /** How a Captain answers. */
    enum Answering {
        APPROVE,
        APPROVE_LATE,
        REJECT
    }

    /** One call to be made. A write keeps its {@code Idempotency-Key}, and is sent {@code times} times for no reason. */
    record Order(
            Team team,
            Agents.Agent agent,
            Assistant assistant,
            String name,
            Optional<Rule> write,
            Answering answering,
            int times) {
        Order(Team team, Assistant assistant, String name, Optional<Rule> write) {
            this(team, Agents.lasting(team), assistant, name, write, Answering.APPROVE, 1);
        }
    }

    final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    final AtomicInteger operations = new AtomicInteger();
    final List<Team> teams;
    final Secrets secrets;
    final Agents agents;

    private final Client client;

    /** The last Team confirms each write. */
    Workload(Space space, Client client, Path directory) throws Exception {
        this.client = client;
        this.secrets = new Secrets(space, client);
        this.agents = new Agents(client);
        this.teams = IntStream.range(0, 4)
                .mapToObj(n -> n < 3 ? space.newTeam() : space.newTeamWithDefaults())
                .toList();
        for (Assistant assistant : Assistant.values()) {
            Path project = assistant.project(new Imports(teams.get(0), directory));
            for (Team team : teams) {
                if (assistant.hasConnection()) {
                    assertThat(secrets.connect(team, assistant)).isTrue();
                    new Imports(team, directory)
                            .cli()
                            .run(
                                    "assistant",
                                    "install",
                                    project.toString(),
                                    "--team",
                                    team.id(),
                                    "--yes",
                                    "--bind",
                                    "api-key=" + assistant.id())
                            .expect(0);
                } else {
                    team.admit(team.upload(project));
                    assertThat(secrets.replace(team, assistant)).isTrue();
                }
            }
        }
        for (Team team : teams) {
            team.captain().body(RULES).put(team.path("/rules")).then().statusCode(200);
            team.captain()
                    .body(Map.of("url", "https://other.example.com/hook"))
                    .post(team.path("/webhooks"))
                    .then()
                    .statusCode(201);
        }
    }

    void step(String name, RandomGenerator random) {
        Team team = teams.get(random.nextInt(teams.size()));
        int draw = random.nextInt(1_000);
        if (draw < 10) {
            secrets.replace(team, oneOf(Assistant.values(), random));
        } else if (draw < 15) {
            secrets.swap(team);
        } else if (draw < 17) {
            secrets.remove(team);
        } else if (draw < 22) {
            agents.replace(team);
        } else {
            Rule rule = random.nextInt(3) > 0 ? Rule.PLAIN : oneOf(Rule.values(), random);
            Answering answering = random.nextInt(5) > 0 ? Answering.APPROVE : oneOf(Answering.values(), random);
            invoke(new Order(
                    team,
                    agents.draw(team, random),
                    Assistant.draw(random),
                    name,
                    Optional.of(rule).filter(any -> draw < 300),
                    answering,
                    draw < 50 ? 2 : 1));
        }
    }

    /** Tries until it learns of an operation, or is told that its token is no good. */
    Call invoke(Order order) {
        Team team = order.team();
        Rule rule = order.write().orElse(Rule.PLAIN);
        String id = rule + "-" + order.name();
        boolean writes = order.write().isPresent();
        URI action = team.controller()
                .resolve(
                        team.path("/assistants/" + order.assistant().id() + "/actions/" + (writes ? "write" : "read")));
        Map<String, ?> input = writes && order.assistant().hasConnection()
                ? Map.of("call", id, "body", Map.of("text", id))
                : Map.of("call", id);
        long began = System.nanoTime();
        List<Answer> known = new ArrayList<>();
        Optional<Long> approved = Optional.empty();
        Optional<String> shown = Optional.empty();
        for (int tries = 0, wanted = order.times(); tries < TRIES && wanted > 0; tries++) {
            Answer answer = client.send(
                    "POST",
                    action,
                    order.agent().token(),
                    Map.of("input", input),
                    writes ? new String[] {"Idempotency-Key", id} : new String[0]);
            for (int asked = 0; asked < 3 && answer.text("/status").equals("waiting"); asked++) {
                known.add(answer);
                String request = "/requests/" + answer.text("/request/id");
                boolean approves = order.answering() != Answering.REJECT
                        && answer.text("/request/kind").equals("confirmation");
                if (order.answering() == Answering.APPROVE_LATE) {
                    LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                }
                JsonNode body =
                        client.asCaptain(team, "GET", request, Map.of()).body().at("/http_request/body");
                if (approves) {
                    approved = approved.or(() -> Optional.of(System.nanoTime()));
                    shown = shown.or(() -> Optional.ofNullable(body.textValue()));
                }
                answer = client.asCaptain(team, "POST", request, Map.of("value", approves));
            }
            if (answer.body().has("operation_id")) {
                known.add(answer);
            }
            wanted -= answer.body().has("operation_id") || answer.status() == 403 ? 1 : 0;
        }
        Call call = new Call(
                id,
                Secrets.credential(team, order.assistant()),
                new History.Authority(
                        order.agent().name(),
                        rule,
                        team.id().equals(teams.get(3).id()),
                        approved,
                        shown),
                writes,
                began,
                System.nanoTime(),
                known.stream().map(answer -> answer.text("/operation_id")).collect(Collectors.toUnmodifiableSet()),
                known.stream()
                        .map(answer -> answer.text(answer.body().has("outcome") ? "/outcome" : "/status"))
                        .reduce("nothing", (earlier, later) -> later)
                        .intern(),
                known.stream().anyMatch(answer -> answer.body().toString().contains("credential-missing")));
        calls.add(call);
        operations.addAndGet(call.operations().size());
        return call;
    }

    private static <T> T oneOf(T[] choices, RandomGenerator random) {
        return choices[random.nextInt(choices.length)];
    }
}

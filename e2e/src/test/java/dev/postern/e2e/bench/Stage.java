package dev.postern.e2e.bench;

import static java.util.stream.Collectors.toMap;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.OpenApi;
import dev.postern.e2e.harness.Team;
import dev.postern.local.Home;
import dev.postern.local.Installation;
import dev.postern.local.LocalSpace;
import dev.postern.local.Ports;
import dev.postern.local.Service;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Space under measurement, and the loads that it takes. Only the Teams' rate limit differs from the defaults. */
final class Stage implements AutoCloseable {
    static final Fixture TRIVIAL = Fixture.named("trivial").action("greet", """
            from typing import TypedDict

            from shimpz import action


            class Greeting(TypedDict):
                text: str


            @action(description="Greet.")
            async def run(name: str) -> Greeting:
                return {"text": "Hello, " + name}
            """);

    private static final Fixture FETCHING = Fixture.named("fetching", Nginx.HOST)
            .storedInput(
                    "key",
                    Nginx.HOST,
                    "header = \"Authorization\"\nscheme = \"Bearer\"\nroutes = [{ method = \"GET\", path = \"/*\" }]")
            .action("measure", """
                    from typing import TypedDict

                    from shimpz import Context, action


                    class Size(TypedDict):
                        size: int


                    @action(description="Measure.", stored_inputs=["key"], human_requests=["input:password"])
                    async def run(name: str, *, ctx: Context) -> Size:
                        return {"size": len((await ctx.fetch("GET", "https://api.example.com/" + name)).body)}
                    """);

    private final Home home;
    private final LocalSpace space;
    private final List<Team> teams = new ArrayList<>();
    private final List<AttemptContext> grants = new ArrayList<>();
    private int created;

    Stage(Installation installation, Path directory, String settings) throws IOException {
        home = new Home(Files.createTempDirectory(directory, "home-"));
        home.claim();
        Files.writeString(home.settings(), settings + "postern.controller.team-rate=1000000\n");
        space = LocalSpace.start(installation, home, Ports.free(), List.of(Service.values()));
    }

    LocalSpace space() {
        return space;
    }

    Map<String, ProcessHandle> services() {
        return Stream.of(Service.values())
                .collect(toMap(
                        Service::id, service -> space.process(service).process().toHandle()));
    }

    /** The trivial Action, for one of {@code count} Teams after another. */
    Load.Callers trivialCalls(int count) {
        return Load.sending(
                port(Service.CONTROLLER),
                teams(count).stream()
                        .map(team -> invocation(team, "trivial", "greet", "you"))
                        .toList(),
                "Hello, you");
    }

    Load.Callers fetchingCalls(int kib) {
        grants(1);
        return Load.sending(
                port(Service.CONTROLLER),
                List.of(invocation(teams.get(0), "fetching", "measure", kib + "k")),
                "\"size\":" + kib * 1024);
    }

    /** The fetch for a second Team, which has 200 rules. Half are for other agents, and the rest are matched against each call. */
    Load.Callers ruledCalls() {
        grants(2);
        Team team = teams.get(1);
        List<Map<String, Object>> rules = IntStream.range(0, 200)
                .mapToObj(n -> Map.<String, Object>of(
                        "verdict",
                        List.of("allow", "ask", "deny").get(n % 3),
                        "agent",
                        n % 2 == 0 ? "brain" : "agent-" + n,
                        "route",
                        "GET /{owner}/repo-" + n + "/**",
                        "where",
                        List.of("query.state=open*")))
                .toList();
        team.captain()
                .body(Map.of("rules", rules))
                .put(team.path("/rules"))
                .then()
                .statusCode(200);
        return Load.sending(
                port(Service.CONTROLLER), List.of(invocation(team, "fetching", "measure", "1k")), "\"size\":1024");
    }

    /** What the controller would ask of egress-svc, for {@code count} Teams that each have their own credential. */
    Load.Callers relayedCalls(int count) {
        String token = home.token(Service.CONTROLLER).reveal();
        String call = """
                {"grant":%s,"ordinal":1,"remaining_ms":8000,"frame":{"type":"fetch","method":"GET","url":"https://%s/1k","headers":[]}}""";
        return Load.sending(
                port(Service.EGRESS),
                grants(count).stream()
                        .map(grant ->
                                Wire.request("POST", "/v1/calls", token, call.formatted(grant.toJson(), Nginx.HOST)))
                        .toList(),
                "\"status\":200");
    }

    /** Each caller has a Stored Input of its own, and names the generation that it replaces. */
    Load.Callers writes() {
        Map<Integer, Long> generations = new ConcurrentHashMap<>();
        String token = home.token(Service.CONTROLLER).reveal();
        return number -> {
            Wire wire = new Wire(port(Service.CREDENTIAL));
            return new Load.Caller(
                    () -> wire.send(
                            write(token, "written" + number, generations.merge(number, 1L, Long::sum) - 1),
                            "generation"),
                    wire);
        };
    }

    Load.Callers reads(int secrets) throws IOException {
        List<byte[]> requests = new ArrayList<>();
        try (Wire wire = new Wire(port(Service.CREDENTIAL))) {
            for (int number = 0; number < secrets; number++) {
                wire.send(write(home.token(Service.CONTROLLER).reveal(), "read" + number, 0), "generation");
                requests.add(Wire.request(
                        "POST",
                        inputs("read" + number) + "open",
                        home.token(Service.EGRESS).reveal(),
                        "{\"inputs\":[{\"id\":\"key\",\"host\":\"" + Nginx.HOST + "\"}]}"));
            }
        }
        return Load.sending(port(Service.CREDENTIAL), requests, Nginx.KEY);
    }

    /** The newest page of the first Team's journal. */
    Load.Callers listings() {
        Team team = teams(1).get(0);
        return Load.sending(
                port(Service.CONTROLLER),
                List.of(Wire.request("GET", team.path("/operations"), team.captainToken(), "")),
                "operation_id");
    }

    /** Leaves the journal with exactly this many operations, all of the first Team, over the last ten days. */
    void fillJournal(int rows) throws SQLException {
        try (Connection database = space.connectAsAdministrator();
                Statement statement = database.createStatement()) {
            statement.execute("""
                    set search_path = postern_controller;
                    set session_replication_role = replica;
                    create temporary table model as select * from operations where team = '%s' limit 1;
                    truncate operations cascade;
                    insert into operations (id, revision, team, assistant, action, digest, principal, status, attempts,
                                            verifications, result, created_at, updated_at)
                    select gen_random_uuid(), 1, team, assistant, action, digest, principal, status, 1, 0, result, at, at
                    from model, generate_series(%2$d, 1, -1) n, lateral (select now() - n * interval '10 days' / %2$d) t (at)""".formatted(teams(1).get(0).id(), rows));
            statement.execute("vacuum analyze operations");
            statement.execute("checkpoint");
        }
    }

    @Override
    public void close() {
        space.close();
    }

    List<Team> teams(int count) {
        while (teams.size() < count) {
            Team team = newTeam();
            team.install(TRIVIAL);
            teams.add(team);
        }
        return teams.subList(0, count);
    }

    /** One that has nothing installed. */
    Team newTeam() {
        URI controller = space.ports().url(Service.CONTROLLER);
        OpenApi.serves(controller, Service.CONTROLLER);
        Team team = Team.create(controller, home.operatorToken().reveal(), "team_" + created++);
        team.captain()
                .body(Map.of("confirm_mutating", false))
                .patch(team.path("/settings"))
                .then()
                .statusCode(200);
        return team;
    }

    /** The trivial Action, in a project of this many files. */
    Load.Callers callsAmong(int files, Path directory) throws IOException {
        Path project = TRIVIAL.write(directory.resolve("files-" + files));
        for (int file = 4; file < files; file++) {
            Files.writeString(
                    Files.createDirectories(project.resolve("lib/part" + file / 50))
                            .resolve(file + ".txt"),
                    "data");
        }
        Team team = newTeam();
        team.admit(team.upload(project));
        return Load.sending(
                port(Service.CONTROLLER), List.of(invocation(team, "trivial", "greet", "you")), "Hello, you");
    }

    private List<AttemptContext> grants(int count) {
        while (grants.size() < count) {
            Team team = teams(count).get(grants.size());
            Digest digest = new Digest(team.install(FETCHING));
            team.setSecret("fetching", "key", Nginx.KEY);
            grants.add(new AttemptContext(
                    new TeamId(team.id()),
                    digest,
                    "measure",
                    UUID.randomUUID().toString(),
                    false,
                    Narrowing.NONE,
                    List.of("key")));
        }
        return grants.subList(0, count);
    }

    private int port(Service service) {
        return space.ports().url(service).getPort();
    }

    private static byte[] invocation(Team team, String assistant, String action, String name) {
        return Wire.request(
                "POST",
                team.path("/assistants/" + assistant + "/actions/" + action),
                team.brainToken(),
                "{\"input\":{\"name\":\"" + name + "\"}}");
    }

    private static byte[] write(String token, String team, long replaces) {
        return Wire.request(
                "PUT",
                inputs(team) + "key",
                token,
                "{\"host\":\"" + Nginx.HOST + "\",\"value\":\"" + Nginx.KEY + "\",\"expected_generation\":" + replaces
                        + "}");
    }

    private static String inputs(String team) {
        return "/v1/teams/" + team + "/assistants/sealed/stored-inputs/";
    }
}

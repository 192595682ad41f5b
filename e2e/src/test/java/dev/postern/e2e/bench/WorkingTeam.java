package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;

/** A Team with confirmations on and one Assistant, and the ordinary things that it does. */
public final class WorkingTeam {
    private static final String HEAD = """
            from typing import TypedDict

            from shimpz import Context, File, action, text


            class Said(TypedDict):
                text: str


            """;

    private static final Fixture ASSISTANT = Fixture.named("work", "api.example.com")
            .action("read", HEAD + """
                    @action(description="Read, from the provider if there is a path.", effect="read_only")
                    async def run(path: str, *, ctx: Context) -> Said:
                        if path:
                            await ctx.fetch("GET", "https://api.example.com" + path)
                        return {"text": "served"}
                    """)
            .action("write", HEAD + """
                    @action(description="Wait for a confirmation.")
                    async def run(path: str) -> Said:
                        return {"text": "served"}
                    """)
            .action("open", HEAD + """
                    @action(description="Open a file, and ask the provider if there is a path.", human_requests=["approval"])
                    async def run(document: File, path: str, *, ctx: Context) -> Said:
                        ctx.request_approval(title=text("Read the file?"), description=text("Read the file?"))
                        if path:
                            await ctx.fetch("GET", "https://api.example.com" + path, timeout_ms=30_000)
                        return {"text": document.read().decode()}
                    """);

    /** What each Action answers, and the file holds. */
    private static final String SERVED = "served";

    private final Team team;
    private final String file;

    public WorkingTeam(Space space) {
        team = space.newTeamWithDefaults();
        team.install(ASSISTANT);
        file = team.uploadFile("note.txt", SERVED.getBytes(UTF_8)).path("id");
    }

    public Team team() {
        return team;
    }

    public Probe call() {
        return sending("call", reading(""), SERVED);
    }

    /** From the agent's call, through the Captain's approval, to the result. */
    public Probe fileAction() {
        return new Probe("file Action", () -> () -> send(approval(openFile("")), SERVED));
    }

    public Probe build() {
        return sending("build", upload(team, Stage.TRIVIAL), "");
    }

    public Probe approval() {
        return new Probe("its own Captain's approval", () -> {
            byte[] approval = approval(openWrite());
            return () -> send(approval, SERVED);
        });
    }

    public Probe change() {
        return sending(
                "Captain's change",
                Wire.request("PATCH", team.path("/settings"), team.captainToken(), "{\"confirm_mutating\":true}"),
                "confirm_mutating");
    }

    /** A call that fetches {@code path} from the provider, unless that is empty. */
    public byte[] reading(String path) {
        return invocation("read", "{\"path\":\"" + path + "\"}");
    }

    /** A call that opens a request to the Captain, and runs nothing until then. */
    public byte[] writing() {
        return invocation("write", "{\"path\":\"\"}");
    }

    /** Returns the operation, which waits for the Captain. */
    JsonNode openWrite() {
        return waiting(writing());
    }

    /** Returns the operation, which gets its file and fetches {@code path} once the Captain approves. */
    JsonNode openFile(String path) {
        return waiting(invocation("open", "{\"document\":\"" + file + "\",\"path\":\"" + path + "\"}"));
    }

    byte[] approval(JsonNode waiting) {
        String request = waiting.requiredAt("/request/id").asText();
        return Wire.request("POST", team.path("/requests/" + request), team.captainToken(), "{\"value\":true}");
    }

    String send(byte[] request, String expected) {
        return Unchecked.get(() -> {
            try (Wire wire = new Wire(team.controller().getPort())) {
                return wire.send(request, expected);
            }
        });
    }

    static byte[] upload(Team team, Fixture project) {
        return Wire.request(
                "POST",
                team.path("/artifacts"),
                "Authorization: Bearer " + team.captainToken() + "\r\nContent-Type: " + SourcePackage.MEDIA_TYPE,
                SourcePackage.collect(project.write()).bytes());
    }

    private JsonNode waiting(byte[] invocation) {
        return StrictJson.parse(send(invocation, "waiting").getBytes(UTF_8));
    }

    private Probe sending(String name, byte[] request, String expected) {
        return new Probe(name, () -> () -> send(request, expected));
    }

    private byte[] invocation(String action, String input) {
        return Wire.request(
                "POST",
                team.path("/assistants/work/actions/" + action),
                team.brainToken(),
                "{\"input\":" + input + "}");
    }
}

package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Collections.nCopies;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.postern.e2e.harness.Authenticator;
import dev.postern.e2e.harness.Captain;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The requests of the floods that need nothing but a {@link Burst}. */
public final class FloodRequests {
    public static final int TOOLS_OF_AN_ASSISTANT = 125;

    private static final String TOOL = """
            from typing import TypedDict

            from shimpz import action


            class Found(TypedDict):
                title: str
                labels: list[str]
                count: int


            @action(description="Find the items of list %d of Assistant %d.", effect="read_only")
            async def run(owner: str, query: str, labels: list[str], limit: int, closed: bool) -> Found:
                return {"title": query, "labels": labels, "count": limit}
            """;

    private FloodRequests() {}

    /** MCP pings of just under 2 MiB of empty objects, which take far more room once they are parsed. */
    public static List<byte[]> largePings(Team team, int count) {
        String objects = "{},".repeat(((2 << 20) - 100) / 3);
        return nCopies(count, mcp(team, "ping", "{\"a\":[" + objects + "{}]}"));
    }

    /** A valid head, and only the first byte of the body that it announces. */
    public static List<byte[]> silentBodies(Team team, int count) {
        String body = "{" + " ".repeat(998) + "}";
        byte[] whole = Wire.request("POST", team.path("/assistants/any/actions/any"), team.brainToken(), body);
        return nCopies(count, Arrays.copyOf(whole, whole.length - body.length() + 1));
    }

    /** Installs Assistants whose tools all differ, and returns requests that list them. */
    public static List<byte[]> toolLists(Team team, int assistants, int count) {
        for (int assistant = 0; assistant < assistants; assistant++) {
            Fixture project = Fixture.named("tools-" + assistant);
            for (int tool = 0; tool < TOOLS_OF_AN_ASSISTANT; tool++) {
                project = project.action("find" + tool, TOOL.formatted(tool, assistant));
            }
            team.install(project);
        }
        return nCopies(count, mcp(team, "tools/list", "{}"));
    }

    /** {@code count} each of: asking for a challenge, signing in with a passkey that no Team has, and signing out. */
    public static List<byte[]> signIns(Space space, Team team, int count) {
        Captain stranger = new Captain(space, team, new Authenticator(space.adminOrigin(), "EC"));
        Map<String, ?> form = Map.of("passkey", stranger.prove("/admin/sign-in/challenge"));
        byte[] proof = Unchecked.get(() -> new ObjectMapper().writeValueAsBytes(form));
        byte[] nothing = "{}".getBytes(US_ASCII);
        String headers = "Origin: " + space.adminOrigin() + "\r\nContent-Type: application/json";
        List<byte[]> each = List.of(
                Wire.request("POST", "/admin/sign-in/challenge", headers, nothing),
                Wire.request("POST", "/admin/sign-in", headers, proof),
                Wire.request("POST", "/admin/sign-out", headers, nothing));
        return Stream.generate(() -> each).limit(count).flatMap(List::stream).toList();
    }

    private static byte[] mcp(Team team, String method, String params) {
        return Wire.request(
                "POST",
                team.path("/mcp"),
                "Authorization: Bearer " + team.brainToken() + "\r\nContent-Type: application/json"
                        + "\r\nAccept: application/json, text/event-stream\r\nMCP-Protocol-Version: 2025-06-18",
                ("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + method + "\",\"params\":" + params + "}")
                        .getBytes(US_ASCII));
    }
}

package dev.postern.e2e.limit;

import static dev.postern.local.Service.CONTROLLER;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Concurrently;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import io.restassured.response.Response;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Input past a limit is refused by name, and the services go on, under the heaps that they always have. */
@UsesSpace
class BoundsTest {
    private static final String DEEP = "[".repeat(100_000) + "]".repeat(100_000);

    private static Space space;
    private static Team team;

    @BeforeAll
    static void install(Space shared) {
        space = shared;
        team = space.newTeam();
        team.install(Fixture.named("bounds").action("echo", """
                import asyncio
                from typing import TypedDict

                from shimpz import action


                class Said(TypedDict):
                    text: str


                @action(description="Echo.", effect="read_only")
                async def run(text: str, seconds: int) -> Said:
                    await asyncio.sleep(seconds)
                    return {"text": text}
                """));
    }

    @AfterEach
    void theSpaceStillWorks() {
        team.invoke("bounds", "echo", Map.of("text", "a", "seconds", 0)).then().statusCode(200);
        assertThat(space.allLogs()).doesNotContain("OutOfMemoryError", "StackOverflowError");
    }

    @Test
    void deepJsonAndLongNumbers_areRefused_overRestAndMcp() {
        for (String json :
                List.of(DEEP, "{\"a\":".repeat(50_000) + 1 + "}".repeat(50_000), "9".repeat(500_000), "1e999999999")) {
            assertThat(team.invoke("bounds", "echo", "{\"text\":\"a\",\"seconds\":" + json + "}")
                            .statusCode())
                    .isIn(400, 422);
            assertThat(team.brain()
                            .accept("application/json, text/event-stream")
                            .body(json)
                            .post(team.path("/mcp"))
                            .statusCode())
                    .isEqualTo(400);
        }
    }

    @Test
    void deepToml_isRefused_inEachFileOfAProject() {
        for (String file : List.of("shimpz.toml", "pyproject.toml")) {
            for (String toml : List.of(
                    "a = " + DEEP,
                    "a = " + "{a=".repeat(50_000) + 1 + "}".repeat(50_000),
                    "a" + ".a".repeat(100_000) + " = 1")) {
                Response refused = team.upload(
                        Fixture.named("deep").action("a", "").file(file, toml).write());

                assertThat(refused.statusCode()).as(refused.asString()).isEqualTo(422);
                assertThat(refused.asString()).contains(file).containsPattern("nest|deep");
            }
        }
    }

    @Test
    void bodyThatClaimsTooMuch_isRefusedBeforeItIsSent() throws IOException {
        try (Socket socket = open(space.url(CONTROLLER), head(2_000_000_000))) {
            assertThat(drip(socket)).startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void drippingBodies_areRefused_andKeepNoOneElseWaiting() {
        List<Socket> sockets = Stream.generate(() -> open(space.url(CONTROLLER), head(100_000)))
                .limit(20)
                .toList();
        team.invoke("bounds", "echo", Map.of("text", "a", "seconds", 0)).then().statusCode(200);

        assertThat(Concurrently.run(sockets.size(), n -> Unchecked.get(() -> drip(sockets.get(n)))))
                .allMatch(answer -> answer.startsWith("HTTP/1.1 408"));
    }

    @Test
    void drippingHeaders_areHungUpOn_whileASlowAnswerIsNot() throws IOException {
        try (ServiceProcess replica = space.startReplica(CONTROLLER, Map.of("quarkus.http.idle-timeout", "2s"))) {
            assertThat(drip(open(replica.url(), "GET / HTTP/1.1\r\nX-Slow: a"))).isEmpty();
            team.at(replica.url())
                    .invoke("bounds", "echo", Map.of("text", "a", "seconds", 4))
                    .then()
                    .statusCode(200);
        }
    }

    private static String head(int length) {
        return "POST " + team.path("/assistants/bounds/actions/echo")
                + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + team.brainToken()
                + "\r\nContent-Type: application/json\r\nContent-Length: " + length + "\r\n\r\n";
    }

    private static Socket open(URI server, String start) {
        return Unchecked.get(() -> {
            Socket socket = new Socket(server.getHost(), server.getPort());
            socket.getOutputStream().write(start.getBytes(US_ASCII));
            socket.setSoTimeout(250);
            return socket;
        });
    }

    /** Sends a space now and then, and returns the first line of the answer: none if the server hangs up. */
    private static String drip(Socket socket) throws IOException {
        try (socket) {
            BufferedReader answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            for (int sent = 0; sent < 400; sent++) {
                try {
                    return Objects.requireNonNullElse(answer.readLine(), "");
                } catch (SocketTimeoutException nothingYet) {
                    socket.getOutputStream().write(' ');
                }
            }
            throw new AssertionError("the server is still listening");
        } catch (SocketException reset) {
            return "";
        }
    }
}

package dev.postern.e2e.wrap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Someone else's MCP server, with one tool that reads and one that writes. Inputs and replies are JSON with single quotes. */
record PublishedServer(String source, int tools, List<String> options, Call read, Call write) {
    private static final String TOKEN = "the-real-token-of-a-wrapped-server";

    record Call(String action, String input, String path, String reply) {}

    void readsWithTheRealToken_andWritesOnceAfterApproval(Space space, Path directory) throws Exception {
        Provider provider = space.provider();
        provider.reset();
        Stream.of(read, write)
                .forEach(call ->
                        provider.on(call.path(), Reply.json(200, call.reply().replace('\'', '"'))));
        Team team = space.newTeamWithDefaults();
        Imports imports = new Imports(team, directory);
        assertThat(imports.wrap("server", source, options.toArray(String[]::new))
                        .path("wrapped")
                        .asInt())
                .isEqualTo(tools);
        assertThat(imports.install("server", TOKEN)).contains("Any method on any path of");

        Response answer = team.invoke("server", read.action(), read.input().replace('\'', '"'));
        assertThat(answer.<String>path("result.content[0].text"))
                .as(answer.asString())
                .contains("Marker");
        assertThat(provider.requests(read.path()))
                .isNotEmpty()
                .allMatch(request -> request.header("authorization").equals(Optional.of("Bearer " + TOKEN)));
        Response waiting = team.invoke("server", write.action(), write.input().replace('\'', '"'));
        assertThat(provider.requests(write.path())).isEmpty();
        Response done = team.answer(waiting, true);

        assertThat(done.<String>path("status")).as(done.asString()).isEqualTo("completed");
        assertThat(provider.requests(write.path()))
                .singleElement()
                .satisfies(request -> assertThat(request.body()).contains("Hello"));
        assertThat(provider.requests().toString()).doesNotContain("placeholder");
    }
}

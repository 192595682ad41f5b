package dev.postern.e2e.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.json.StrictJson;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class WebhookTest {
    private final Space space;
    private final Provider receiver;
    private final Team team;
    private final Cli cli;

    WebhookTest(Space space, @TempDir Path directory) {
        this.space = space;
        this.receiver = space.provider();
        this.team = Forge.install(space.newTeamWithDefaults()).withAgent("<!channel> & co");
        this.cli = new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", team.captainToken());
        receiver.reset();
    }

    @Test
    void newRequest_isSignedAndRetried_withALinkAndNoInput() throws Exception {
        AtomicInteger tries = new AtomicInteger();
        receiver.on("/hook-canary", Reply.from(request -> Reply.json(tries.incrementAndGet() == 1 ? 503 : 200, "{}")));
        String secret = add("/hook-canary", "standard").path("secret");
        add("/slack", "slack");
        add("/topic", "ntfy");

        String request = Forge.comment(team, "a/b", "input-canary").path("request.id");

        List<Received> both = Eventually.get(() -> receiver.requests("/hook-canary"), seen -> seen.size() == 2);
        Received message = both.get(1);
        String link = space.adminOrigin() + "/admin/teams/" + team.id() + "/inbox?request=" + request;
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.substring("whsec_".length())), "HmacSHA256"));
        byte[] signed = String.join(
                        ".",
                        message.header("webhook-id").orElseThrow(),
                        message.header("webhook-timestamp").orElseThrow(),
                        message.body())
                .getBytes(UTF_8);
        assertThat(message.header("webhook-signature"))
                .hasValue("v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed)));
        assertThat(message.header("webhook-id")).isEqualTo(both.get(0).header("webhook-id"));
        assertThat(StrictJson.parse(message.body()).at("/data/url").asText()).isEqualTo(link);
        assertThat(receiver.requests("/slack"))
                .singleElement()
                .satisfies(slack -> assertThat(slack.body())
                        .contains("&lt;!channel&gt; &amp; co asks to use forge comment", "<" + link + "|"));
        assertThat(receiver.requests("/topic"))
                .singleElement()
                .satisfies(ntfy -> assertThat(ntfy.header("click")).hasValue(link));
        assertThat(receiver.requests().toString()).doesNotContain("input-canary", Messenger.KEY);
        assertThat(space.everyRow()
                        + space.allLogs()
                        + cli.run("webhook", "list", team.id(), "--json")
                                .expect(0)
                                .out())
                .doesNotContain("hook-canary", secret);
    }

    @Test
    void address_thatIsNotHttpsOrNotTrusted_isRefusedWithTheCause() throws Exception {
        assertThat(team.captain()
                        .body(Map.of("url", "http://other.example.com/x"))
                        .post(team.path("/webhooks"))
                        .<String>path("detail"))
                .contains("must be like https://");
        String id = team.captain()
                .body(Map.of("url", "https://" + Space.WRONG_NAME_HOST + "/x"))
                .post(team.path("/webhooks"))
                .path("id");

        assertThat(cli.run("webhook", "test", team.id(), id).expect(1).out()).contains("Not delivered", "certificate");
        cli.run("webhook", "remove", team.id(), id).expect(0);
        assertThat(cli.run("webhook", "list", team.id()).out()).contains("No webhooks.");
        assertThat(receiver.requests()).isEmpty();
    }

    private Response add(String path, String format) {
        return team.captain()
                .body(Map.of("url", " https://other.example.com" + path + "\n", "format", format))
                .post(team.path("/webhooks"))
                .then()
                .statusCode(201)
                .extract()
                .response();
    }
}

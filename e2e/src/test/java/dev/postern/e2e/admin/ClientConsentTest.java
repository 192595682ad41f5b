package dev.postern.e2e.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.e2e.mcp.OfficialClient;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The official clients are given only the MCP address, and a Captain consents in Chromium. */
@UsesSpace
class ClientConsentTest {
    @ParameterizedTest
    @ValueSource(strings = {"python", "typescript"})
    void client_signsIn_callsATool_refreshes_andIsLockedOutByARevocation(
            String language, Space space, @TempDir Path directory) throws Exception {
        Team team = Forge.install(space.newTeam());
        space.provider().reset();
        HttpServer callback = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        callback.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, -1);
            }
        });
        callback.start();
        String back = "http://127.0.0.1:" + callback.getAddress().getPort() + "/back";
        String secret = "(select secret_hash from postern_controller.oauth_sessions where team = '" + team.id() + "')";

        try (Tab tab = new Tab(space);
                OfficialClient client = new OfficialClient(
                        language, "auto", team, directory, Map.of("POSTERN_TOKEN", "", "REDIRECT_URI", back))) {
            tab.enrol(space.invite(team));
            tab.press("Sign out");
            tab.sees("Use the passkey");
            tab.page.navigate(client.read().required("authorize").asText());
            tab.press("Sign in with a passkey");
            tab.sees(back);
            assertThat(tab.text())
                    .containsIgnoringCase("Connect " + language + " client?")
                    .contains("nobody has checked it");
            tab.inspect("consent");
            tab.page.getByLabel("Name of the new agent").fill("laptop");
            tab.press("Allow");
            tab.page.waitForURL(back + "?**");
            client.type(tab.page.url());

            assertThat(client.read().path("tools").findValuesAsText("name")).contains("forge_read");
            assertThat(client.call("forge_read", "{\"repo\":\"a/b\"}")
                            .path("isError")
                            .asBoolean(true))
                    .isFalse();
            assertThat(space.update(
                            "update postern_controller.oauth_sessions set access_expires = now() where secret_hash = "
                                    + secret))
                    .isOne();
            assertThat(client.call("forge_read", "{\"repo\":\"a/b\"}")
                            .path("isError")
                            .asBoolean(true))
                    .isFalse();
            assertThat(team.captain().get(team.path("/operations")).<List<String>>path("operations.agent"))
                    .containsExactly("laptop", "laptop");
            team.captain().delete(team.path("/tokens/laptop")).then().statusCode(200);
            assertThat(client.call("forge_read", "{\"repo\":\"a/b\"}").has("authorize"))
                    .isTrue();
        } finally {
            callback.stop(0);
        }

        assertThat(space.provider().requests()).hasSize(2);
    }
}

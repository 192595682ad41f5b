package dev.postern.e2e.build;

import static dev.postern.local.Service.CONTRACT;
import static dev.postern.local.Service.CONTROLLER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@UsesSpace
class TranslationTest {
    private final Path project =
            Fixture.named("notes").action("count", ContractServiceTest.ACTION).write();
    private final AtomicInteger asked = new AtomicInteger();

    @Test
    void build_withoutATranslator_warns(Space space) {
        space.newTeam().upload(project).then().body("warnings[0]", containsString("English"));
    }

    @Test
    void build_withATranslator_asksOnceForEachTeam(Space space) throws IOException {
        HttpServer model = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        model.createContext("/", this::translate);
        model.start();
        String url = "http://127.0.0.1:" + model.getAddress().getPort() + "/v1";
        try (ServiceProcess replica = space.startReplica(
                CONTRACT, Map.of("postern.translation.url", url, "postern.translation.model", "m"))) {
            String team = space.newTeamId();
            String digest = build(space, replica, team);
            assertThat(asked).hasValue(3);
            space.internal(CONTROLLER, CONTRACT)
                    .get("/v1/teams/" + team + "/artifacts/" + digest + "/policy")
                    .then()
                    .body("pack", containsString("In ja"));

            assertThat(build(space, replica, team)).isEqualTo(digest);
            assertThat(asked).hasValue(3);
            build(space, replica, space.newTeamId());
            assertThat(asked).hasValue(6);
        } finally {
            model.stop(0);
        }
    }

    private String build(Space space, ServiceProcess replica, String team) {
        return Space.request(replica.url(), space.token(CONTROLLER))
                .contentType(SourcePackage.MEDIA_TYPE)
                .body(SourcePackage.collect(project).bytes())
                .post("/v1/teams/" + team + "/artifacts")
                .then()
                .log()
                .ifValidationFails()
                .body("warnings", empty())
                .extract()
                .path("digest");
    }

    private void translate(HttpExchange exchange) throws IOException {
        asked.incrementAndGet();
        ObjectNode templates = StrictJson.object();
        LanguagePack.LOCALES.forEach(locale -> templates.put(locale, "In " + locale));
        ObjectNode reply = StrictJson.object();
        reply.putArray("choices").addObject().putObject("message").put("content", templates.toString());
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(reply.toString().getBytes(UTF_8));
        }
    }
}

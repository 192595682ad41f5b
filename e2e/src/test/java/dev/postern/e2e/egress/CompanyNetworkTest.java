package dev.postern.e2e.egress;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.postern.e2e.harness.Space;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Self-hosted providers and an outbound proxy, on one replica of egress-svc. */
class CompanyNetworkTest extends EgressSuite {
    CompanyNetworkTest(Space space) {
        super(space);
    }

    @Test
    void plainHttpGoesDirectly_andTlsThroughTheProxyUnderTheListedName(@TempDir Path directory) throws IOException {
        List<String> plainRequests = new CopyOnWriteArrayList<>();
        HttpServer plain = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        plain.createContext("/", exchange -> {
            plainRequests.add(exchange.getRequestHeaders().getFirst("Host") + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        plain.start();
        Path login = Files.writeString(directory.resolve("proxy"), "\uFEFFpostern:pass:word\r\n");
        try (Tunnel proxy = new Tunnel(provider.port());
                ServiceProcess egress = space.startReplica(
                        Service.EGRESS,
                        Map.of(
                                "postern.egress.host-map.\"api.example.com\"",
                                "127.0.0.1:" + plain.getAddress().getPort(),
                                "postern.egress.plain-http",
                                "api.example.com",
                                "postern.egress.certificate-names.\"" + Space.WRONG_NAME_HOST + "\"",
                                "other.example.com",
                                "postern.egress.proxy",
                                proxy.url(),
                                "postern.egress.proxy-credentials-file",
                                login.toString()))) {
            for (String url : List.of(Frames.API + "/notes/7", "https://" + Space.WRONG_NAME_HOST)) {
                assertThat(Space.request(egress.url(), space.token(Service.CONTROLLER))
                                .body(courier.relayRequest(Frames.fetch("GET", url), 8_000)
                                        .toString())
                                .post("/v1/calls")
                                .<String>path("outcome"))
                        .as(url)
                        .isEqualTo("answered");
            }
            assertThat(plainRequests).containsExactly("api.example.com Bearer " + Courier.KEY);
            assertThat(provider.requests())
                    .singleElement()
                    .satisfies(request -> assertThat(request.header("host")).hasValue(Space.WRONG_NAME_HOST));
            assertThat(proxy.authorizations()).containsExactly("Basic cG9zdGVybjpwYXNzOndvcmQ=");
        } finally {
            plain.stop(0);
        }
    }
}

package dev.postern.outbound;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.PfxOptions;
import io.vertx.core.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The provider answers with the number of the connection, so a new number shows that the owner's client was dropped. */
class PooledConnectorTest {
    private static final String HOST = "api.example.com";
    private static final String PASSWORD = "throwaway";
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(5);

    @TempDir
    static Path directory;

    private final Vertx vertx = Vertx.vertx();
    private final CompletableFuture<HttpServerResponse> unfinished = new CompletableFuture<>();
    private final CompletableFuture<Void> firstClosed = new CompletableFuture<>();
    private volatile Instant now = Instant.EPOCH;
    private SocketAddress provider;
    private PooledConnector connector;

    @BeforeAll
    static void makeCertificate() throws Exception {
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                HOST,
                "-dname",
                "CN=" + HOST,
                "-keystore",
                "provider.p12",
                "-storepass",
                PASSWORD);
        assertThat(keytool.directory(directory.toFile()).start().waitFor()).isZero();
        byte[] certificate = KeyStore.getInstance(
                        directory.resolve("provider.p12").toFile(), PASSWORD.toCharArray())
                .getCertificate(HOST)
                .getEncoded();
        Files.writeString(
                directory.resolve("provider.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
    }

    @BeforeEach
    void start() throws Exception {
        PfxOptions key = new PfxOptions()
                .setPath(directory.resolve("provider.p12").toString())
                .setPassword(PASSWORD);
        AtomicInteger connections = new AtomicInteger();
        Map<Object, Integer> numbers = new ConcurrentHashMap<>();
        int port = await(vertx.createHttpServer(
                                new HttpServerOptions().setSsl(true).setKeyCertOptions(key))
                        .connectionHandler(connection -> {
                            numbers.put(connection, connections.incrementAndGet());
                            if (connections.get() == 1) {
                                connection.closeHandler(firstClosed::complete);
                            }
                        })
                        .requestHandler(request -> {
                            HttpServerResponse response = request.response().setChunked(true);
                            response.write(numbers.get(request.connection()).toString());
                            if (request.path().equals("/slow")) {
                                unfinished.complete(response);
                            } else {
                                response.end();
                            }
                        })
                        .listen(0, "127.0.0.1"))
                .actualPort();
        provider = SocketAddress.inetSocketAddress(port, "127.0.0.1");
        connector = new PooledConnector(
                Settings.of(Map.of(
                        "postern.egress.ca-files",
                        directory.resolve("provider.pem").toString(),
                        "postern.egress.keep-alive",
                        "5m")),
                vertx,
                () -> now);
    }

    @AfterEach
    void stop() throws Exception {
        await(vertx.close());
    }

    @Test
    void client_isKeptWhileUsed_andClosedOnceIdleForTheLimit() throws Exception {
        for (int round = 0; round < 3; round++) {
            assertThat(await(get("/"))).isEqualTo("1");
            pass(IDLE_LIMIT.minusSeconds(1));
        }
        pass(Duration.ofSeconds(1));

        assertThat(await(get("/"))).isEqualTo("2");
        firstClosed.get(1, MINUTES);
    }

    @Test
    void client_pastTheBoundOnIdleOnes_isClosed() throws Exception {
        assertThat(await(get("/"))).isEqualTo("1");
        useOtherOwners(ClientCache.MAX_IDLE - 1);
        assertThat(await(get("/"))).isEqualTo("1");
        useOtherOwners(ClientCache.MAX_IDLE);

        assertThat(await(get("/"))).isEqualTo("2");
    }

    @Test
    void callInProgress_outlastsBothLimits() throws Exception {
        Future<String> slow = get("/slow");
        HttpServerResponse response = unfinished.get(1, MINUTES);
        assertThat(await(get("/"))).isEqualTo("2");

        useOtherOwners(ClientCache.MAX_IDLE + 1);
        pass(IDLE_LIMIT.multipliedBy(2));
        response.end(" in full");

        assertThat(await(slow)).isEqualTo("1 in full");
    }

    @Test
    void callAbandonedOrBrokenOff_doesNotHoldItsClient() throws Exception {
        assertThatThrownBy(() -> await(call("blue/notes", provider, request -> {
                    request.exceptionHandler(closed -> {}).connection().close();
                    return request.response();
                })))
                .hasMessageContaining("closed");
        assertThatThrownBy(() -> await(call(
                        "blue/notes",
                        provider,
                        request -> request.setURI("/slow").send().compose(response -> {
                            request.connection().close();
                            return response.body();
                        }))))
                .hasMessageContaining("closed");
        assertThat(await(get("/"))).isEqualTo("3");

        pass(IDLE_LIMIT);

        assertThat(await(get("/"))).isEqualTo("4");
    }

    private void pass(Duration time) {
        now = now.plus(time);
        connector.evictIdleClients();
    }

    /** Each call fails to connect, which needs a client as any other does, and no handshake. */
    private void useOtherOwners(int count) throws Exception {
        int port = await(vertx.createNetServer()
                        .connectHandler(socket -> socket.close())
                        .listen(0, "127.0.0.1"))
                .actualPort();
        for (int number = 0; number < count; number++) {
            Future<?> call = call(
                    "team_" + number + "/notes",
                    SocketAddress.inetSocketAddress(port, "127.0.0.1"),
                    HttpClientRequest::send);
            assertThatThrownBy(() -> await(call)).hasCauseInstanceOf(CallEnded.class);
        }
    }

    private Future<String> get(String path) {
        return call(
                        "blue/notes",
                        provider,
                        request -> request.setURI(path).send().compose(HttpClientResponse::body))
                .map(Buffer::toString);
    }

    /** Runs on an event loop, as the service's calls do, and completes only after that loop's current task. */
    private <T> Future<T> call(String owner, SocketAddress address, Function<HttpClientRequest, Future<T>> use) {
        Context loop = vertx.getOrCreateContext();
        return Future.future(result -> loop.runOnContext(started -> connector
                .connect(owner, HOST, address)
                .compose(use)
                .onComplete(ended -> loop.runOnContext(next -> result.handle(ended)))));
    }

    private static <T> T await(Future<T> future) throws Exception {
        return future.toCompletionStage().toCompletableFuture().get(1, MINUTES);
    }
}

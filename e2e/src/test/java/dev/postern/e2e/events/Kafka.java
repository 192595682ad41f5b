package dev.postern.e2e.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.postern.cli.certificate.CertifiedKey;
import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.e2e.harness.Daemon;
import dev.postern.e2e.harness.Eventually;
import dev.postern.local.Installation;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.security.scram.ScramLoginModule;

/** A real Apache Kafka in a process of its own, with TLS, SCRAM and ACLs on. */
final class Kafka implements AutoCloseable {
    private static final String ADMINISTRATOR = "postern";

    private final Secret password = Secret.randomToken();
    private final int port = Daemon.freePort();
    private final Path home;
    private Daemon server;

    Kafka(Path home) throws Exception {
        this.home = home;
        ThrowawayAuthority authority = new ThrowawayAuthority();
        CertifiedKey identity = authority.issue(List.of("localhost"));
        Files.writeString(home.resolve("ca.pem"), authority.pem());
        Files.writeString(home.resolve("server.pem"), identity.keyPem() + identity.certificatePem());
        Files.writeString(home.resolve("password"), password.reveal() + "\n");
        Files.writeString(home.resolve("classpath"), "-cp \"" + System.getProperty("java.class.path") + "\"");
        Files.writeString(home.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                log.dirs=%1$s/data
                listeners=CLIENT://127.0.0.1:%2$d,INNER://127.0.0.1:%3$d,CONTROLLER://127.0.0.1:%4$d
                advertised.listeners=CLIENT://localhost:%2$d,INNER://127.0.0.1:%3$d
                listener.security.protocol.map=CLIENT:SASL_SSL,INNER:PLAINTEXT,CONTROLLER:PLAINTEXT
                inter.broker.listener.name=INNER
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@127.0.0.1:%4$d
                sasl.enabled.mechanisms=SCRAM-SHA-256
                listener.name.client.scram-sha-256.sasl.jaas.config=%5$s required;
                ssl.keystore.type=PEM
                ssl.keystore.location=%1$s/server.pem
                authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
                super.users=User:%6$s;User:ANONYMOUS
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                broker.heartbeat.interval.ms=500
                broker.session.timeout.ms=4000
                log.cleaner.dedupe.buffer.size=2097152
                """.formatted(
                home, port, Daemon.freePort(), Daemon.freePort(), ScramLoginModule.class.getName(), ADMINISTRATOR));
        Process format = new ProcessBuilder(java(
                        "kafka.tools.StorageTool",
                        "format",
                        "--cluster-id",
                        "cG9zdGVybi10ZXN0LWthZg",
                        "--config",
                        home + "/server.properties",
                        "--add-scram",
                        "SCRAM-SHA-256=[name=" + ADMINISTRATOR + ",password=" + password.reveal() + "]"))
                .redirectErrorStream(true)
                .start();
        String said = new String(format.getInputStream().readAllBytes(), UTF_8);
        assertThat(format.waitFor()).as(said).isZero();
        start();
    }

    void start() throws IOException, InterruptedException {
        server = Daemon.start(port, home.resolve("log"), java("kafka.Kafka", home + "/server.properties"));
        // It listens before it has read its users from its log.
        Eventually.get(() -> Optional.ofNullable(catchThrowable(administrator()::topics)), Optional::isEmpty);
    }

    /** What turns a Space's events on. */
    Map<String, String> settings() {
        return Map.of(
                "postern.events.brokers",
                "localhost:" + port,
                "postern.events.password-file",
                home + "/password",
                "postern.events.ca-file",
                home + "/ca.pem");
    }

    Principal administrator() {
        return signIn(ADMINISTRATOR, password.reveal());
    }

    Principal signIn(String user, String secret) {
        return new Principal(
                secret,
                Map.of(
                        "bootstrap.servers",
                        "localhost:" + port,
                        "security.protocol",
                        "SASL_SSL",
                        "sasl.mechanism",
                        "SCRAM-SHA-256",
                        "sasl.jaas.config",
                        "%s required username=\"%s\" password=\"%s\";"
                                .formatted(ScramLoginModule.class.getName(), user, secret),
                        "ssl.truststore.type",
                        "PEM",
                        "ssl.truststore.location",
                        home + "/ca.pem"));
    }

    /** With SIGKILL. */
    @Override
    public void close() {
        server.process().destroyForcibly().onExit().join();
    }

    private String[] java(String... arguments) {
        return Stream.concat(
                        Stream.of(
                                Installation.java(),
                                "-Xmx384m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "@" + home.resolve("classpath")),
                        Stream.of(arguments))
                .toArray(String[]::new);
    }
}

package dev.postern.controller.events;

import dev.postern.database.events.EventsConfig;
import dev.postern.database.events.Outbox;
import dev.postern.service.SettingFile;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Secret;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.serialization.StringSerializer;

/** Clients of the Space's Kafka-API broker, signed in as its administrator. Nothing connects until one is asked for. */
@Startup
@Singleton
final class Broker {
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private final EventsConfig config;
    private final Optional<Map<String, Object>> settings;

    Broker(EventsConfig config) {
        this.config = config;
        this.settings = config.brokers().map(brokers -> settings(config, brokers));
    }

    boolean isOn() {
        return settings.isPresent();
    }

    List<String> addresses() {
        return config.brokers().orElseThrow(Outbox::off);
    }

    <T> T administer(Function<Admin, T> work) {
        Admin admin = admin();
        try {
            return work.apply(admin);
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    Admin admin() {
        return connect(Admin::create, Map.of("default.api.timeout.ms", (int) PATIENCE.toMillis()));
    }

    Producer<String, String> producer() {
        return connect(
                all -> new KafkaProducer<>(all, new StringSerializer(), new StringSerializer()),
                Map.of(
                        "acks",
                        "all",
                        "delivery.timeout.ms",
                        (int) PATIENCE.toMillis(),
                        "max.block.ms",
                        PATIENCE.toMillis()));
    }

    static void createMissing(Admin admin, Collection<String> topics) {
        Set<String> present = await(admin.listTopics().names());
        List<NewTopic> missing = topics.stream()
                .distinct()
                .filter(name -> !present.contains(name))
                .map(name -> new NewTopic(name, Optional.empty(), Optional.empty()))
                .toList();
        admin.createTopics(missing).values().values().forEach(made -> awaitUnless(made, TopicExistsException.class));
    }

    static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw failed(Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failed(e);
        }
    }

    /** For a step that is done if it fails with {@code harmless}. */
    static void awaitUnless(KafkaFuture<?> answer, Class<? extends KafkaException> harmless) {
        Throwable failure = await(
                answer.toCompletionStage().handle((done, thrown) -> thrown).toCompletableFuture());
        if (failure != null && !harmless.isInstance(failure) && !harmless.isInstance(failure.getCause())) {
            throw failed(failure);
        }
    }

    private <T> T connect(Function<Map<String, Object>, T> client, Map<String, Object> own) {
        Map<String, Object> all = new HashMap<>(settings.orElseThrow(Outbox::off));
        all.putAll(own);
        try {
            return client.apply(all);
        } catch (KafkaException e) {
            throw failed(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    /** The kind of failure is enough to act on, and a client's message can quote its settings. */
    private static ProblemException failed(Throwable cause) {
        return new ProblemException(
                503,
                "broker-unavailable",
                "The event broker did not complete the request; the operator can check its health ("
                        + cause.getClass().getSimpleName() + ").");
    }

    private static Map<String, Object> settings(EventsConfig config, List<String> brokers) {
        if (!brokers.stream().allMatch(address -> address.matches("[^/@\\s]+:[0-9]{1,5}"))) {
            throw new ConfigurationException("postern.events.brokers must be host:port, several joined by commas");
        }
        if (!config.user().matches("[A-Za-z0-9._-]+")
                || Tenant.ofPrincipal("User:" + config.user()).isPresent()) {
            throw new ConfigurationException(
                    "postern.events.user must be letters, digits and . _ -, and not a Team's user");
        }
        if (config.teamKibPerSecond() < 1) {
            throw new ConfigurationException("postern.events.team-kib-per-second must be at least 1");
        }
        Map<String, Object> settings = new HashMap<>(Map.of(
                "bootstrap.servers",
                brokers,
                "security.protocol",
                config.tls() ? "SASL_SSL" : "SASL_PLAINTEXT",
                "sasl.mechanism",
                "SCRAM-SHA-256",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"" + config.user()
                        + "\" password=\"" + password(config).reveal() + "\";",
                "request.timeout.ms",
                (int) PATIENCE.toMillis() / 2,
                "metric.reporters",
                "",
                "enable.metrics.push",
                false));
        config.caFile()
                .ifPresent(file -> settings.putAll(Map.of(
                        "ssl.truststore.type",
                        "PEM",
                        "ssl.truststore.certificates",
                        new SettingFile("postern.events.ca-file", file).text())));
        return Map.copyOf(settings);
    }

    private static Secret password(EventsConfig config) {
        SettingFile file = new SettingFile(
                "postern.events.password-file",
                config.passwordFile()
                        .orElseThrow(() -> new ConfigurationException(
                                "postern.events.password-file is required with postern.events.brokers")));
        String password = file.text();
        if (!password.matches("[!-~&&[^\"\\\\]]+")) {
            throw file.invalid("must hold visible ASCII characters other than \" and \\, with no byte-order mark");
        }
        return new Secret(password);
    }
}

package dev.postern.e2e.events;

import static dev.postern.local.Service.CONTROLLER;
import static dev.postern.local.Service.CREDENTIAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.ServiceProcess;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.quota.ClientQuotaFilterComponent;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Events, from replicas of the controller and of credential-svc that have them on, to a real broker. */
@UsesSpace
class EventsTest {
    private static Space space;
    private static Kafka kafka;
    private static ServiceProcess credentials;
    private static ServiceProcess controller;

    @BeforeAll
    static void start(Space shared, @TempDir Path home) throws Exception {
        space = shared;
        kafka = new Kafka(home);
        credentials = space.startReplica(CREDENTIAL, kafka.settings());
        Map<String, String> settings = new HashMap<>(kafka.settings());
        settings.put("postern.service.peers.credential", credentials.url().toString());
        controller = space.startReplica(CONTROLLER, settings);
        space.provider().reset();
    }

    @AfterAll
    static void stop() {
        Stream.of(controller, credentials).filter(Objects::nonNull).forEach(ServiceProcess::close);
        kafka.close();
    }

    @Test
    void changesAndOperations_arriveInOrder_asOpaqueReferences() throws SQLException {
        Team team = withDesk();
        Principal own = connect(team);
        team.setSecret("desk", "desk-key", "second-value");
        Response written = team.invoke("desk", "write-note", Map.of("note", "private-note"));
        team.captain()
                .delete(team.path("/assistants/desk/stored-inputs/desk-key"))
                .then()
                .statusCode(200);

        List<JsonNode> changes = changes(own, team, 3);
        assertThat(changes)
                .map(event -> event.path("operation").asText() + " "
                        + event.path("status").asText())
                .containsExactly("create active", "rotate active", "remove revoked");
        assertThat(changes)
                .allSatisfy(event -> assertThat(event.fieldNames())
                        .toIterable()
                        .containsExactlyInAnyOrder("credential_id", "operation", "generation", "status", "trace_id"));
        List<JsonNode> operations = completions(own, team);
        assertThat(operations).map(event -> event.path("status").asText()).containsExactly("executing", "completed");
        assertThat(operations)
                .map(event -> event.path("operation_id").asText())
                .containsOnly(written.<String>path("operation_id"));
        assertThat(changes.toString() + operations).doesNotContain("desk", "-value", "private-note", "example.com");
        assertThat(space.allLogs() + space.everyRow())
                .doesNotContain(own.password(), kafka.administrator().password());
    }

    @Test
    void principal_cannotReadWriteOrListAnotherTeamsTopics_evenWhenItsIdIsTheirPrefix() {
        Team team = space.newTeam().at(controller.url());
        Team other = Team.create(controller.url(), space.operatorToken(), team.id() + "x");
        Principal own = connect(team);
        connect(other);
        String theirs = other.id() + ".credentials";

        assertThat(own.topics()).containsExactlyInAnyOrder(team.id() + ".credentials", team.id() + ".operations");
        assertRefused(TopicAuthorizationException.class, () -> own.read(team.id() + ".app", theirs, any -> true));
        assertRefused(TopicAuthorizationException.class, () -> own.write(theirs));
        assertRefused(
                TopicAuthorizationException.class,
                () -> own.ask(admin -> admin.describeTopics(List.of(theirs)).allTopicNames()));
        assertRefused(
                GroupAuthorizationException.class,
                () -> own.read(other.id() + ".app", team.id() + ".credentials", any -> true));
        assertRefused(TopicAuthorizationException.class, () -> own.write(team.id() + ".credentials"));
        assertThat(quotas(team))
                .containsOnlyKeys("producer_byte_rate", "consumer_byte_rate", "controller_mutation_rate");
        other.captain().post(team.path("/events/principal")).then().statusCode(403);
        team.brain().post(team.path("/events/principal")).then().statusCode(403);
    }

    @Test
    void share_opensOneTopicForReading_untilItIsRevoked(@TempDir Path directory) throws Exception {
        Team owner = withDesk();
        Team reader = space.newTeam().at(controller.url());
        Cli cli = new Cli(directory)
                .with("POSTERN_URL", controller.url().toString())
                .with("POSTERN_TOKEN", space.operatorToken());
        JsonNode connected =
                cli.run("events", "connect", reader.id(), "--json").expect(0).json();
        Principal guest = signedIn(
                connected.path("user").asText(), connected.path("password").asText());
        String topic = owner.id() + ".credentials";

        cli.run("events", "share", owner.id(), topic, reader.id()).expect(0);
        Eventually.get(guest::topics, topics -> topics.contains(topic));
        assertThat(guest.read(reader.id() + ".app", topic, any -> true)).hasSize(1);
        assertThat(guest.topics()).doesNotContain(owner.id() + ".operations");
        assertRefused(TopicAuthorizationException.class, () -> guest.write(topic));
        assertThat(cli.run("events", "show", owner.id()).expect(0).out()).contains(topic + " with " + reader.id());
        for (String notLiteral : List.of(owner.id() + ".*", reader.id() + ".credentials")) {
            owner.captain()
                    .put(owner.path("/events/shares/" + notLiteral + "/" + reader.id()))
                    .then()
                    .statusCode(400);
        }

        cli.run("events", "share", owner.id(), topic, reader.id(), "--revoke").expect(0);
        Eventually.get(guest::topics, topics -> !topics.contains(topic));
        assertRefused(TopicAuthorizationException.class, () -> guest.read(reader.id() + ".app", topic, any -> true));
    }

    @Test
    void changeThatIsRolledBackAtItsCommit_emitsNothing() throws SQLException {
        Team team = withDesk();
        // Deferred, so the event has been written by the time the transaction fails.
        space.update("""
                create function postern_credential.veto() returns trigger language plpgsql as $$ begin raise 'veto'; end $$;
                create constraint trigger veto after update on postern_credential.stored_inputs initially deferred
                for each row when (new.team = '%s') execute function postern_credential.veto()""".formatted(team.id()));
        try {
            assertThat(team.captain()
                            .body(Map.of("value", "lost"))
                            .put(team.path("/assistants/desk/stored-inputs/desk-key"))
                            .statusCode())
                    .isGreaterThanOrEqualTo(500);
        } finally {
            space.update("drop function postern_credential.veto cascade");
        }
        team.captain()
                .delete(team.path("/assistants/desk/stored-inputs/desk-key"))
                .then()
                .statusCode(200);

        assertThat(changes(connect(team), team, 2))
                .map(event -> event.path("operation").asText())
                .containsExactly("create", "remove");
    }

    @Test
    void brokerOutage_failsNoCall_andLosesNoEvent() throws Exception {
        Team team = withDesk();
        Principal own = connect(team);
        changes(own, team, 1);

        kafka.close();
        try {
            List.of("b", "c", "d").forEach(value -> team.setSecret("desk", "desk-key", "value-" + value));
            team.invoke("desk", "write-note", Map.of("note", "one")).then().statusCode(200);
            Eventually.get(
                    () -> Space.request(controller.discoveryUrl())
                            .get("/metrics")
                            .asString(),
                    metrics -> metrics.contains("postern_events_failures"));
            assertThat(controller.isHealthy()).isTrue();
        } finally {
            kafka.start();
        }

        assertThat(changes(own, team, 4))
                .map(event -> event.path("generation").asInt())
                .containsExactly(1, 2, 3, 4);
        assertThat(completions(own, team)).hasSize(2);
    }

    @Test
    void deletedTeam_leavesNoUserTopicRightOrQuota() {
        Team team = space.newTeam().at(controller.url());
        Principal own = connect(team);

        Space.request(controller.url(), space.operatorToken())
                .delete(team.path(""))
                .then()
                .statusCode(200);

        Principal administrator = kafka.administrator();
        Eventually.get(
                administrator::topics, topics -> topics.stream().noneMatch(name -> name.startsWith(team.id() + ".")));
        Collection<AclBinding> rights = administrator.ask(
                admin -> admin.describeAcls(AclBindingFilter.ANY).values());
        assertThat(rights).noneMatch(acl -> acl.entry().principal().endsWith("-" + team.id()));
        assertThat(quotas(team)).isEmpty();
        assertRefused(SaslAuthenticationException.class, own::topics);
    }

    @Test
    void byDefault_eventsAreOff() throws SQLException {
        Team team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "first-value");

        assertThat(team.captain().get(team.path("/events")).<String>path("code"))
                .isEqualTo("events-off");
        assertThat(space.update("update postern_credential.outbox set key = key where team = '" + team.id() + "'"))
                .isZero();
        assertThat(kafka.administrator().topics()).doesNotContain(team.id() + ".credentials");
    }

    private static Team withDesk() {
        Team team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.at(controller.url()).setSecret("desk", "desk-key", "first-value");
        return team.at(controller.url());
    }

    private static Principal connect(Team team) {
        JsonPath user = team.captain()
                .post(team.path("/events/principal"))
                .then()
                .log()
                .ifValidationFails()
                .statusCode(200)
                .extract()
                .jsonPath();
        return signedIn(user.getString("user"), user.getString("password"));
    }

    /** The broker learns of a new user a moment after its controller has. */
    private static Principal signedIn(String user, String password) {
        Principal principal = kafka.signIn(user, password);
        Eventually.get(() -> Optional.ofNullable(catchThrowable(principal::topics)), Optional::isEmpty);
        return principal;
    }

    private static List<JsonNode> changes(Principal reader, Team team, int throughGeneration) {
        return reader.read(
                team.id() + ".app",
                team.id() + ".credentials",
                event -> event.path("generation").asInt() == throughGeneration);
    }

    private static List<JsonNode> completions(Principal reader, Team team) {
        return reader.read(
                team.id() + ".app",
                team.id() + ".operations",
                event -> event.path("status").asText().equals("completed"));
    }

    private static Map<String, Double> quotas(Team team) {
        return kafka
                .administrator()
                .ask(admin -> admin.describeClientQuotas(ClientQuotaFilter.containsOnly(
                                List.of(ClientQuotaFilterComponent.ofEntity("user", "capsule-" + team.id()))))
                        .entities())
                .values()
                .stream()
                .findFirst()
                .orElse(Map.of());
    }

    private static void assertRefused(Class<? extends Exception> refusal, Runnable attempt) {
        Throwable thrown = catchThrowable(attempt::run);
        assertThat(Stream.iterate(thrown, Objects::nonNull, Throwable::getCause))
                .hasAtLeastOneElementOfType(refusal);
    }
}

package dev.postern.e2e.audit;

import static dev.postern.local.Service.CONTROLLER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.json.StrictJson;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The audit chains, as an operator exports and verifies them. */
@UsesSpace
class AuditTest {
    private static final String RECORDS = "postern_controller.audit_records";

    private static Space space;
    private static Team team;
    private static Path directory;
    private static Cli cli;
    private static String operation;
    private static List<String> export;

    @BeforeAll
    static void act(Space shared, @TempDir Path temporary) throws Exception {
        space = shared;
        directory = temporary;
        cli = new Cli(directory)
                .with("POSTERN_URL", space.url(CONTROLLER).toString())
                .with("POSTERN_TOKEN", space.operatorToken());
        space.provider().reset();
        team = space.newTeam();
        team.install(Fixture.resource("desk"));
        team.setSecret("desk", "desk-key", "audited-value");
        operation = team.invoke("desk", "write-note", Map.of("note", "audited-note"))
                .path("operation_id");
        team.brain().get(team.path("/tokens")).then().statusCode(403);
        cli.run("audit", "export", "all.jsonl", "--checkpoint", "kept.jsonl").expect(0);
        export = Files.readAllLines(directory.resolve("all.jsonl"));
    }

    @Test
    void changeRefusalAndProviderCall_areEachRecordedWithWhoDidIt_andWithNoValue() {
        List<JsonNode> records = export.stream()
                .map(line -> StrictJson.parse(line).path("record"))
                .filter(record -> (record.path("subject").asText() + "/").startsWith(team.id() + "/"))
                .toList();

        assertThat(records)
                .extracting(
                        record -> record.path("op").asText(),
                        record -> record.path("result").asText(),
                        record -> record.path("caller").asText().replaceFirst("[^a-z].*", ""))
                .contains(
                        tuple("assistant.install", "ok", "captain"),
                        tuple("input.write", "ok", "captain"),
                        tuple("input.write", "ok", "controller"),
                        tuple("operation.journal", "ok", "brain"),
                        tuple("token.list", "denied", "brain"));
        assertThat(records)
                .filteredOn(record -> record.path("op").asText().equals("call.relay")
                        && record.path("operation_id").asText().equals(operation))
                .map(record -> record.path("method").asText() + " "
                        + record.path("result").asText())
                .containsExactlyInAnyOrder("GET attempt", "GET ok", "POST attempt", "POST ok");
        assertThat(String.join("\n", export)).doesNotContain("audited-", team.captainToken(), team.brainToken());
    }

    @Test
    void editedExport_namesTheFirstRecordThatWasTouched() throws Exception {
        assertThat(verify(lines -> lines.set(4, lines.get(4).replaceFirst("\"ts\":\"2", "\"ts\":\"1"))))
                .isEqualTo("changed 5");
        assertThat(verify(lines -> lines.remove(4))).isEqualTo("removed 5");
        assertThat(verify(lines -> Collections.swap(lines, 4, 5))).isEqualTo("reordered 5");
    }

    @Test
    void cutTail_isFoundOnlyWithTheCheckpoint() throws Exception {
        int signed = IntStream.range(0, export.size())
                        .filter(at -> export.get(at).contains("\"signature\""))
                        .findFirst()
                        .orElseThrow()
                + 1;
        Consumer<List<String>> cut = lines ->
                lines.subList(signed, lines.size()).removeIf(line -> line.startsWith("{\"chain\":\"controller\""));

        assertThat(verify(cut)).isEqualTo("intact");
        assertThat(verify(cut, "--checkpoint", "kept.jsonl")).isEqualTo("cut " + (signed + 1));
    }

    @Test
    void exportAsAWindowsEditorSavesIt_stillVerifies() throws Exception {
        assertThat(verify(
                        lines -> {
                            lines.replaceAll(line -> line + "\r");
                            lines.set(0, "\uFEFF" + lines.get(0));
                        },
                        "--checkpoint",
                        "kept.jsonl"))
                .isEqualTo("intact");
    }

    @Test
    void rowChangedInTheDatabase_isNamed() throws Exception {
        space.update("update " + RECORDS + " set record = record || ' no JSON' where seq = 3");
        try {
            assertThat(cli.run("audit", "verify").expect(1).out()).contains("controller: record 3 was changed");
        } finally {
            space.update("update " + RECORDS + " set record = replace(record, ' no JSON', '') where seq = 3");
        }
        cli.run("audit", "verify", "--checkpoint", "kept.jsonl").expect(0);
    }

    @Test
    void chainThatCannotBeWritten_stopsChanges_butNoCall() throws SQLException {
        space.update("alter table " + RECORDS + " add constraint full_up check (seq < 0) not valid");
        try {
            assertThat(team.captain()
                            .body(Map.of("locale", "de"))
                            .patch(team.path("/settings"))
                            .statusCode())
                    .isGreaterThanOrEqualTo(500);
            team.invoke("desk", "write-note", Map.of("note", "one")).then().statusCode(200);
        } finally {
            space.update("alter table " + RECORDS + " drop constraint full_up");
        }
        assertThat(team.captain().get(team.path("/settings")).<String>path("locale"))
                .isEqualTo("en");
    }

    @Test
    void onlyTheOperatorReadsAChain_andAnExportIsNeverOverwritten() throws Exception {
        assertThat(team.captain().get("/v1/audit/controller").statusCode()).isEqualTo(403);
        assertThat(cli.run("audit", "export", "all.jsonl").expect(1).err()).contains("never overwritten");
    }

    private static String verify(Consumer<List<String>> edit, String... options) throws Exception {
        List<String> lines = new ArrayList<>(export);
        edit.accept(lines);
        Files.write(directory.resolve("edited.jsonl"), lines);
        Cli.Run run = cli.run(Stream.concat(Stream.of("audit", "verify", "edited.jsonl", "--json"), Stream.of(options))
                .toArray(String[]::new));
        JsonNode damage = run.json().at("/chains/0/damage");
        run.expect(damage.isMissingNode() ? 0 : 1);
        return damage.isMissingNode() ? "intact" : damage.path("kind").asText() + " " + damage.path("seq");
    }
}

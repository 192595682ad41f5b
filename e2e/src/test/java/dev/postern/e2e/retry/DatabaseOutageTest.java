package dev.postern.e2e.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a caller is told when the journal cannot be written. */
@UsesSpace
class DatabaseOutageTest {
    private final Space space;
    private final Team team;

    DatabaseOutageTest(Space space) {
        this.space = space;
        this.team = Messenger.install(space.newTeam());
        space.provider().reset();
    }

    @Test
    void databaseLostDuringAWrite_gives503WithTheOutcome_whichTheJournalLaterConfirms() {
        space.provider().on("/messages/last", (request, out) -> {
            space.killDatabase();
            Reply.json(200, "{}").send(request, out);
        });
        Response written;
        Response later;
        try {
            written = Messenger.call(team, "send", "last");
            later = Messenger.call(team, "send", "later");
        } finally {
            space.restartDatabase();
        }

        assertThat(List.of(written, later))
                .map(answer -> answer.statusCode() + " " + answer.path("code"))
                .containsOnly("503 service-unavailable");
        assertThat(written.<String>path("outcome")).isEqualTo("uncertain");
        Eventually.get(() -> team.operation(written.path("operation_id")).path("status"), "uncertain"::equals);
        assertThat(space.provider().requests()).hasSize(1);
        Eventually.get(() -> Messenger.call(team, "read", "again").statusCode(), status -> status == 200);
    }

    @Test
    void endOfACallThatCannotBeRecorded_doesNotCostTheResult() throws SQLException {
        space.update(
                "alter table postern_controller.calls add constraint planted check (status is distinct from 299) not valid");
        space.provider().on("/messages/a", Reply.json(299, "kept"));
        try {
            Response written = Messenger.call(team, "send", "a");

            assertThat(written.<String>path("result.text")).isEqualTo("kept");
            assertThat(team.operation(written.path("operation_id")).<String>path("status"))
                    .isEqualTo("completed");
        } finally {
            space.update("alter table postern_controller.calls drop constraint planted");
        }
    }
}

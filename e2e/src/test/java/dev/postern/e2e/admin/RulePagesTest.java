package dev.postern.e2e.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Rules, the Inbox's cards and the record, in Chromium. Each page is inspected at a phone's width too. */
@UsesSpace
class RulePagesTest {
    private static Tab tab;

    private final Space space;
    private final Team team;

    RulePagesTest(Space space) {
        this.space = space;
        this.team = Forge.install(space.newTeamWithDefaults()).withAgent("release-bot");
    }

    @BeforeEach
    void signIn() {
        space.provider().reset();
        if (tab == null) {
            tab = new Tab(space);
        }
        tab.enrol(space.invite(team));
    }

    @AfterAll
    static void closeBrowser() {
        if (tab != null) {
            tab.close();
        }
    }

    @Test
    void rule_isPreviewedSavedAndChecked_andAHeldRequestBecomesAnother() {
        tab.open(team, "rules");
        tab.page.getByLabel("Verdict").selectOption("deny");
        tab.page.locator("[name=where]").fill("path.repo=payroll");
        tab.press("Preview");
        tab.sees("No agent may use any Action when path.repo is \"payroll\".");
        tab.press("Save the rule");
        tab.sees("The rule is saved.");
        tab.page.getByLabel("Calling agent").fill("release-bot");
        tab.page.getByLabel("Its Action").fill("read");
        tab.page
                .getByPlaceholder("POST /repos/acme/app/issues")
                .fill("GET /api/v1/repos/acme/payroll/issues/1/comments");
        tab.press("Check");
        tab.page.locator("p.callout .deny").waitFor();

        Forge.comment(team, "acme/app", "First line\nSecond line");
        tab.open(team, "inbox");
        assertThat(tab.text())
                .contains(
                        "release-bot",
                        "POST https://api.example.com/api/v1/repos/acme/app/issues/1/comments",
                        "First line\nSecond line");
        tab.inspect("inbox-held");
        tab.press("Allow this and similar");
        tab.sees("release-bot may send POST https://api.example.com/api/v1/repos/acme/app/issues/*/comments");
        tab.inspect("rules");
        tab.press("Save the rule, and allow the request");
        tab.sees("The Action completed.");

        assertThat(Forge.comment(team, "acme/app", "Again").<String>path("status"))
                .isEqualTo("completed");
        tab.open(team, "agents");
        tab.press("Pause all agents");
        tab.sees("All agents of this Team are paused.");
        assertThat(Forge.comment(team, "acme/app", "Again").<String>path("code"))
                .isEqualTo("agent-paused");
        assertThat(space.provider().requests()).hasSize(2);
    }

    @Test
    void cards_sayWhatBecameOfThem_andAnsweringOneKeepsTheOthers() throws SQLException {
        team.install(Fixture.resource("desk"));
        space.provider().on("/api/v1/repos/a/forbidden/issues/1/comments", Reply.json(403, "{}"));
        Forge.comment(team, "a/forbidden", "x");
        Response elsewhere = Forge.comment(team, "a/b", "x");
        Response expiring = Forge.comment(team, "a/b", "x");
        Forge.comment(team, "a/stale", "x");
        team.invoke("desk", "by-password", Map.of());
        tab.open(team, "inbox");
        assertThat(tab.page.locator("article a[href$='settings#proofs']").count())
                .isEqualTo(1);
        tab.page.getByLabel("Your Postern password").fill("half typed");

        tab.press("Allow");
        tab.sees("a provider call was refused or failed");
        team.answer(elsewhere, false);
        tab.sees("Answered by captain");
        space.update("update postern_controller.operations set due_at = now() where id = '"
                + expiring.path("operation_id") + "'");
        tab.sees("expired before anyone answered");
        team.install(Forge.at("api.example.com").file("lib/more.py", ""));
        tab.sees("This request can no longer run.");

        assertThat(tab.page.getByLabel("Your Postern password").inputValue()).isEqualTo("half typed");
        tab.inspect("inbox-closed");
        tab.press("Dismiss");
        assertThat(tab.text()).doesNotContain("a provider call was refused or failed");
        tab.open(team, "activity?status=completed");
        assertThat(tab.page.locator(".rows .tag.good, .rows .tag.completed").count())
                .isZero();
        tab.open(team, "activity?status=failed&agent=release-bot");
        tab.sees("Nothing matches");
        tab.inspect("activity-filtered");
    }

    @Test
    void uncertainWrite_isInTheInbox_withWhatWasSent_andASilentSpaceIsNotAnEmptyInbox() {
        space.provider().on("/api/v1/repos/a/b/issues/1/comments", Reply.hangUp());
        team.answer(Forge.comment(team, "a/b", "Did this arrive?"), true);
        tab.open(team, "inbox");
        tab.sees("may or may not have happened");

        tab.page.route("**/inbox/open", route -> {});
        tab.sees("This page is not being updated");
        assertThat(tab.text()).doesNotContain("Nothing waits for you");
        tab.page.unrouteAll();

        tab.page.locator(".callout li a").press("Enter");
        tab.sees("Did the write happen?");
        assertThat(tab.text()).containsSubsequence("Sent", "Did this arrive?", "Approved by", "captain");
        assertThat(tab.page.locator("[name=outcome][data-confirm]").count()).isEqualTo(2);
    }
}

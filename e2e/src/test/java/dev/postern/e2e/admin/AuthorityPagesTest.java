package dev.postern.e2e.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Messenger;
import dev.postern.e2e.harness.Received;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.spec.admission.Narrowing;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** In Chromium: a page shows all that a change would allow, and applies nothing that it did not show. */
@UsesSpace
class AuthorityPagesTest {
    private static final Narrowing READ_ONLY = new Narrowing(Optional.empty(), true, List.of());

    private static Tab tab;

    private final Space space;
    private final Team team;

    AuthorityPagesTest(Space space) {
        this.space = space;
        this.team = Messenger.install(space.newTeamWithDefaults());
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
    void doubleClickOnAllow_answersOneRequest() {
        Messenger.call(team, "send", "a");
        Messenger.call(team, "send", "b");
        tab.open(team, "inbox");
        tab.page.waitForFunction("() => !document.querySelector('[data-moving]')");
        tab.page.locator("button.primary").first().click();
        tab.sees("The Action completed.");

        tab.page.locator("button.primary").hover();
        tab.page.mouse().down(new com.microsoft.playwright.Mouse.DownOptions().setClickCount(2));
        tab.page.mouse().up(new com.microsoft.playwright.Mouse.UpOptions().setClickCount(2));
        tab.press("Deny");

        tab.sees("Denied.");
        assertThat(space.provider().requests()).map(Received::path).containsExactly("/messages/a");
    }

    @Test
    void olderTabs_changeNeitherConfirmationsNorLimits() {
        team.captain().body(Map.of("confirm_mutating", false)).patch(team.path("/settings"));
        tab.open(team, "settings");
        team.captain().body(Map.of("confirm_mutating", true)).patch(team.path("/settings"));
        tab.page.getByLabel("Language").selectOption("de");
        tab.press("Save");
        tab.sees("A setting was changed after you saw it");
        assertThat(team.captain().get(team.path("/settings")).<Boolean>path("confirm_mutating"))
                .isTrue();

        tab.open(team, "assistants/messenger");
        tab.press("Change limits");
        tab.sees("Offer agents these Actions");
        team.install(Messenger.usual(), READ_ONLY);
        tab.press("Save limits");
        tab.sees("its limits changed after you saw it");
        assertThat(actions()).doesNotContain("send");
    }

    @Test
    void wideningAfterAWhile_asksForThePasskey_andThenGoesThrough() throws SQLException {
        String session = " postern_controller.sessions set proved_at = null where team = '" + team.id() + "'";
        space.update("update" + session);
        tab.open(team, "agents");

        tab.press("Create a Captain token");

        tab.sees("Your new captain token");
        assertThat(space.update("update" + session + " and proved_at is not null"))
                .isEqualTo(1);
    }

    @Test
    void rollback_showsTheLimitsThatItWouldLift() {
        team.install(Messenger.usual().file("lib/more.py", ""), READ_ONLY);
        tab.open(team, "assistants/messenger");
        tab.sees("Read only");

        tab.press("Review the previous version");

        tab.sees("2 changes widen");
        assertThat(tab.text())
                .contains("Action send: is no longer hidden", "read only (--read-only) is lifted")
                .doesNotContain("Hidden");
        tab.press("Roll back");
        tab.sees("The previous version is back.");
        assertThat(actions()).contains("send");
    }

    @Test
    void upgrade_namesOpenHostsAndADroppedPost_keepsTheList_andShowsAWiderChoiceFirst() {
        team.install(
                Messenger.usual(), new Narrowing(Optional.of(List.of("read", "say", "send")), true, List.of("read")));
        Fixture next = Messenger.usual();
        next = next.file("shimpz.toml", next.manifest().replace("{ method = \"GET\", path = \"/messages/*\" }, ", ""));
        tab.open(team, "reviews/" + team.upload(next.write()).path("digest"));

        assertThat(tab.text()).contains("Action read: may no longer send POST");
        assertThat(tab.page.getByLabel("read").first().innerText())
                .contains("No route: this credential has only routes that write", "Any route, with GET, HEAD");
        assertThat(tab.page.getByLabel("send").first().innerText()).containsPattern("Any route, with .*DELETE");
        tab.page.locator("[name=read_only]").uncheck();
        tab.press("Upgrade");
        tab.sees("Nothing has changed yet.");
        assertThat(tab.text()).contains("Action send: is no longer hidden");
        assertThat(actions()).doesNotContain("send");
        tab.press("Upgrade");

        tab.sees("Installed.");
        assertThat(team.captain().get(team.path("/assistants")).<List<String>>path("assistants[0].narrowing.only"))
                .containsExactly("read", "say", "send");
        assertThat(actions()).contains("send");
    }

    @Test
    void secrets_movedSuspendedOrDropped_areShownAndMended() {
        team.install(Messenger.sendingKeyTo("other.example.com"));
        tab.open(team, "assistants/messenger");
        tab.page.getByLabel("Value of key").fill("Bearer 2026 ");
        tab.press("Store");
        tab.sees("fewer than 16 characters");

        IntStream.range(0, 3).forEach(guess -> Messenger.call(team, "say", "in 2026"));
        tab.open(team, "inbox");
        tab.sees("is suspended");
        tab.press("messenger");
        tab.sees("it may have guessed it");
        tab.inspect("assistant-suspended");
        tab.press("Resume");
        tab.sees("Resumed.");

        team.install(Messenger.withoutKey(Messenger.ID));
        tab.open(team, "assistants/messenger");
        tab.press("Remove key");
        tab.sees("The secret is removed.");
        assertThat(tab.text()).doesNotContain("Left by another version");
    }

    private List<String> actions() {
        return team.brain().get(team.path("/actions")).path("actions.action");
    }
}

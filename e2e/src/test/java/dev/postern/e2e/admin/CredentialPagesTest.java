package dev.postern.e2e.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Provider;
import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.S3Server;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

@UsesSpace
class CredentialPagesTest {
    @Test
    void connection_isAddedBoundVerifiedRotatedAndRemoved_andSetsSayWhichIsInForce(Space space) {
        Team team = Forge.install(space.newTeam());
        space.provider().reset();
        space.provider().on("/user", Reply.json(401, "{}"));
        try (Tab tab = new Tab(space)) {
            tab.enrol(space.invite(team));
            connection(tab, team, space.provider());
            sets(tab, team, space.s3());
        }
    }

    private static void connection(Tab tab, Team team, Provider provider) {
        tab.open(team, "credentials");
        tab.page.getByText("Add a connection: Token").click();
        Map.of("name", "forge", "hosts", "https://API.example.com/", "value.value", "the-first-token-of-the-team")
                .forEach((name, value) ->
                        tab.page.locator("#new-token [name='" + name + "']").fill(value));
        tab.inspect("connections");
        tab.press("Add the connection");
        tab.sees("Never used");
        String page = tab.page.url().replaceFirst("\\?.*", "");
        tab.open(team, "assistants/forge");
        tab.press("Change limits");
        tab.page
                .getByLabel("Credential for key")
                .selectOption(new com.microsoft.playwright.options.SelectOption().setLabel("forge"));
        tab.press("Save limits");
        tab.sees("is now bound to forge");
        tab.press("Save limits");
        tab.sees("is sent in its place");
        tab.page.navigate(page);
        tab.page.getByLabel("Path to try").fill("/user");
        tab.press("Verify");
        tab.sees("Refused by the provider");
        tab.page.locator("[name='value.value']").fill("the-second-token-of-the-team");
        tab.press("Replace");
        tab.sees("Generation 2");
        team.invoke(Forge.ID, "read", Map.of("repo", "a/b"));
        tab.page.navigate(page);

        assertThat(provider.requests())
                .map(request -> request.header("authorization").orElseThrow())
                .containsExactly("token the-first-token-of-the-team", "token the-second-token-of-the-team");
        assertThat(tab.text()).contains("Last used", "Used by forge").doesNotContain("Refused");
        assertThat(tab.page.locator("button.danger").getAttribute("data-confirm"))
                .endsWith("stop working until you bind another: forge");
        tab.inspect("connection");
        tab.press("Remove");
        tab.sees("The Team has no connection yet.");
    }

    private static void sets(Tab tab, Team team, S3Server s3) {
        Map<String, String> first = s3.newKey();
        tab.open(team, "credentials/postern-credential");
        for (Map.Entry<String, String> wrong : Map.of(
                        "bucket", "no-such-bucket", "account_id", "G".repeat(32), "secret_access_key", "Z".repeat(64))
                .entrySet()) {
            Map<String, String> mistyped = new HashMap<>(first);
            mistyped.put(wrong.getKey(), wrong.getValue());
            add(tab, "First", mistyped);
            tab.sees("The value of " + wrong.getKey());
        }
        add(tab, "First", first);
        tab.sees("In force");
        add(tab, "Second", s3.newKey());
        tab.sees("It is used only where");
        assertThat(tab.page.locator("h2:has-text('In force')").innerText()).startsWith("First");
        tab.press("Put in force");
        tab.sees("is now in force");
        assertThat(tab.page.locator("h2:has-text('In force')").innerText()).startsWith("Second");
        s3.revoke(first);
        tab.page
                .locator("section:has(h2:has-text('First')) button:text-is('Verify')")
                .click();
        tab.sees("Refused by the provider");
        tab.open(team, "credentials/postern-credential");
        assertThat(tab.page.locator("h2:has(.bad)").innerText()).startsWith("First");
        assertThat(tab.page.locator("h2 .good").count()).isZero();
    }

    private static void add(Tab tab, String label, Map<String, String> key) {
        tab.page.locator("form.card [name=label]").fill(label);
        key.forEach((field, value) ->
                tab.page.locator("form.card [name='value." + field + "']").fill(value));
        tab.press("Check and add");
    }
}

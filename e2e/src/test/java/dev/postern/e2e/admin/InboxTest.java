package dev.postern.e2e.admin;

import static dev.postern.local.Service.CONTROLLER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.NotesService;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.ServiceProcess;
import dev.postern.spec.value.Digest;
import io.restassured.response.Response;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of request, and other people's text, as Chromium shows them. */
@UsesSpace
class InboxTest {
    private static final String MARKUP = "\"><img src=x class=planted>";

    private static Tab tab;

    private final Space space;
    private final Team team;

    InboxTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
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
    void everyKindOfInput_isAnsweredByKeyboard_andANewRequestKeepsWhatIsTyped() {
        team.install(Fixture.resource("desk"));
        String survey = team.invoke("desk", "survey", Map.of("n", 7)).path("operation_id");
        tab.sees("Archive note 7?");
        tab.press("Allow");
        tab.page.locator("input[name=value][dir=auto]").fill("  spaced ");

        Response other = team.invoke("desk", "by-passkey", Map.of());
        tab.sees("Is it you?");
        team.answer(other, false);
        tab.page.waitForFunction("() => document.querySelectorAll('article').length === 1");
        tab.press("Send");
        tab.page.locator("textarea").fill("two\nlines");
        assertThat(tab.text()).containsSubsequence("Earlier answers", "spaced");
        tab.press("Send");
        tab.page.locator("input[type=tel]").fill("+1 555 0100");
        tab.press("Send");
        tab.page.locator("select").selectOption("é");
        tab.press("Send");
        tab.page.locator("input[type=radio]").first().press("Space");
        tab.press("Send");
        tab.page.locator("input[type=checkbox]").last().press("Space");
        tab.inspect("inbox-choices");
        tab.press("Send");
        tab.page.locator("input[type=password]").fill("a-desk-key");
        assertThat(tab.text()).contains("sent only to api.example.com", "https://example.com/help");
        tab.inspect("inbox-secret");
        tab.press("Send");
        tab.sees("The Action completed.");

        assertThat(team.operation(survey).<String>path("result.text"))
                .isEqualTo("[\"  spaced \", \"two\\nlines\", \"+1 555 0100\", \"é\", \"a\", [\"é\"]]");
        assertThat(space.provider().requests().get(0).header("x-key")).hasValue("a-desk-key");
    }

    @Test
    void authorizations_takeThePasskeyOrThePasswordSetInSettings() {
        team.install(Fixture.resource("desk"));
        tab.open(team, "settings");
        tab.page.getByLabel("New password").fill("correct horse battery");
        tab.page.getByLabel("The same again").fill("correct horse battery");
        tab.press("Set the password");
        tab.sees("Saved.");

        tab.page.navigate(team.invoke("desk", "by-password", Map.of()).path("url"));
        tab.page.getByLabel("Your Postern password").fill("wrong");
        tab.press("Allow");
        tab.sees("The password is wrong.");
        tab.page.getByLabel("Your Postern password").fill("correct horse battery");
        tab.press("Allow");
        tab.sees("The Action completed.");

        String url = team.invoke("desk", "by-passkey", Map.of()).path("url");
        tab.page.navigate(url);
        tab.press("Allow with a passkey");
        tab.sees("The Action completed.");
        tab.page.navigate(url);
        tab.sees("Answered by My passkey");
    }

    @Test
    void arabic_isRightToLeft_withTheAssistantsOwnTranslation() {
        team.install(Installation.current().root().resolve("examples/github"));
        tab.open(team, "settings");
        tab.page.getByLabel("Language").selectOption("ar");
        tab.page.getByLabel("Ask me before").check();
        tab.press("Save");
        tab.sees("Saved.");

        tab.page.navigate(team.invoke(
                        "github",
                        "create-issue",
                        Map.of("owner", "acme", "repo", "rocket", "title", "Fins", "body", ""))
                .path("url"));

        assertThat(tab.page.locator("html").getAttribute("dir")).isEqualTo("rtl");
        assertThat(tab.text())
                .contains("هل تسمح بهذا الإجراء؟", "فتح مشكلة جديدة في مستودع.")
                .doesNotContain("Deny");
        tab.inspect("inbox-arabic");
        tab.press("رفض");
        tab.sees("تم الرفض");
    }

    @Test
    void markup_inAManifestFileNameInputOrResult_staysText() throws IOException {
        String manifest = Files.readString(
                        Installation.current().root().resolve("e2e/src/test/resources/assistants/desk/shimpz.toml"))
                .replaceAll("(?m)^(name|summary|description|genesis|label) = .*", "$1 = '" + MARKUP + "'");
        String digest = team.install(
                Fixture.resource("desk").file("shimpz.toml", manifest).action("echo", """
                from lib.desk import Said
                from shimpz import Context, File, action, text


                @action(description='%1$s', human_requests=["approval"])
                async def run(document: File, words: str, *, ctx: Context) -> Said:
                    ctx.request_approval(title=text('%1$s'), description=text('%1$s'))
                    return {"text": words}
                """.formatted(MARKUP)));
        String file = team.uploadFile(URLEncoder.encode(MARKUP, UTF_8).replace("+", "%20"), "hello".getBytes(UTF_8))
                .path("id");
        Response waiting = team.invoke(
                "desk", "echo", Map.of("document", file, "words", MARKUP + Character.toString(0x202e) + "txt"));

        assertShownAsText("inbox", 4);
        assertThat(tab.text())
                .contains(
                        "\\u202etxt", "5 B", Digest.of("hello".getBytes(UTF_8)).hex());
        tab.inspect("inbox-file");
        team.answer(waiting, true);
        assertShownAsText("activity/" + waiting.path("operation_id"), 1);
        assertShownAsText("assistants", 2);
        assertShownAsText("assistants/desk", 5);
        assertShownAsText("reviews/" + digest, 3);
    }

    @Test
    void credentialForm_isDrawnAsText_orNotAtAllWithAnUnknownKey(@TempDir Path directory) throws IOException {
        try (NotesService notes = NotesService.start(directory);
                ServiceProcess replica = space.startReplica(CONTROLLER, notes.listing())) {
            String page =
                    "http://localhost:" + replica.url().getPort() + "/admin/teams/" + team.id() + "/credentials/notes";
            Space.request(replica.url(), team.captainToken())
                    .body(Map.of(
                            "profile_id",
                            "key",
                            "label",
                            MARKUP,
                            "values",
                            Map.of("api_key", "a-notes-key"),
                            "idempotency_key",
                            "k".repeat(16)))
                    .post("/v1/capsules/" + team.id() + "/drivers/notes/credentials")
                    .then()
                    .statusCode(200);

            notes.behave("markup");
            tab.page.navigate(page);
            assertShownAsText(7);
            assertThat(tab.page.locator("input[type=password]").count()).isEqualTo(1);

            notes.behave("bad-form");
            tab.page.navigate(page);
            assertThat(tab.text()).contains("has an invalid credential form").doesNotContain("API key", "planted");
            assertThat(tab.page.locator("input, form").count()).isZero();
        }
    }

    private void assertShownAsText(String path, int times) {
        tab.open(team, path);
        assertShownAsText(times);
    }

    private static void assertShownAsText(int times) {
        assertThat(tab.page.locator(".planted").count()).isZero();
        assertThat(tab.text().split("><img src=x class=planted>", -1)).hasSizeGreaterThan(times);
    }
}

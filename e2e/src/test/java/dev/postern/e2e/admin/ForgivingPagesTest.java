package dev.postern.e2e.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.cli.Cli;
import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Forge;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.encoders.Base32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The slips that people make when they sign in and change their settings, in Chromium. */
@UsesSpace
class ForgivingPagesTest {
    private static Tab tab;

    private final Space space;
    private final Team team;
    private String link;

    ForgivingPagesTest(Space space) {
        this.space = space;
        this.team = space.newTeam();
    }

    @BeforeEach
    void signIn() {
        if (tab == null) {
            tab = new Tab(space);
        }
        link = space.invite(team);
        tab.enrol(link);
    }

    @AfterAll
    static void closeBrowser() {
        if (tab != null) {
            tab.close();
        }
    }

    @Test
    void factors_countOnlyOnceConfirmed_andAResetOffersToClearThem(@TempDir Path directory) throws Exception {
        tab.open(team, "settings");
        tab.press("Make a key");
        tab.page.getByLabel("QR code of the key").waitFor();
        tab.inspect("settings-totp");
        tab.page.getByLabel("Code of the new key").fill("abcdef");
        tab.press("Confirm the key");
        tab.sees("not the code of the new key");
        assertThat(factors()).isEmpty();
        tab.page
                .getByLabel("Code of the new key")
                .fill(code(tab.page.locator("#seed").innerText()));
        tab.press("Confirm the key");
        tab.sees("Replace the key");
        assertThat(tab.page.locator(".notice").count()).isOne();
        tab.page.reload();
        assertThat(tab.page.locator(".notice").count()).isZero();
        tab.page.getByLabel("New password").fill("correct horse battery");
        tab.page.getByLabel("The same again").fill("correct horse batery");
        tab.press("Set the password");
        tab.sees("The two new passwords differ");
        Cli operator = new Cli(directory)
                .with("POSTERN_URL", team.controller().toString())
                .with("POSTERN_TOKEN", space.operatorToken());

        assertThat(operator.run("passkey", "reset", team.id(), "--yes")
                        .expect(0)
                        .out())
                .contains("a thief may have set them: totp", "--clear-factors");
        assertThat(factors()).containsExactly("totp");
        operator.run("passkey", "reset", team.id(), "--yes", "--clear-factors").expect(0);
        assertThat(factors()).isEmpty();
    }

    @Test
    void passkeys_areRefusedBeforeTheDeviceMakesOne_andCanBeRenamed() throws SQLException {
        tab.open(team, "settings");
        tab.page.getByText("Rename My passkey").click();
        tab.page.getByLabel("New name of").fill("Work laptop");
        tab.press("Save the name");
        tab.sees("Rename Work laptop");
        tab.page.navigate(link);
        tab.sees("This link is used");
        assertThat(tab.page.getByText("Create a passkey").last().isVisible()).isFalse();
        tab.page.navigate("about:blank");
        tab.page.navigate(space.invite(team));
        tab.page.getByLabel("Name this passkey").fill(" ");
        // The device already has a passkey for the Team, and would say so if it were asked.
        tab.press("Create a passkey");
        tab.sees("The passkey's name must have");
        space.update("""
        insert into postern_controller.passkeys select (jsonb_populate_record(p, jsonb_build_object('id', p.id || n, 'credential_id', p.credential_id || n, 'label', 'Spare ' || n))).*
        from postern_controller.passkeys p, generate_series(1, 31) n where team = '%s'""".formatted(team.id()));
        tab.page.reload();
        tab.sees("A Team may have 32 passkeys");
        tab.open(team, "settings");

        assertThat(tab.page.getByLabel("Remove Spare 31").getAttribute("data-confirm"))
                .contains("Spare 31");
    }

    @Test
    void addresses_thatPeopleGuessOrGetFromAnotherTeam_explainThemselves() {
        Team other = space.newTeam();
        for (String guess : List.of("/admin/teams/" + team.id(), "/admin/sign-in")) {
            tab.page.navigate(space.adminOrigin() + guess);
            assertThat(tab.page.url()).endsWith(team.id() + "/inbox");
        }

        tab.open(other, "inbox?request=" + UUID.randomUUID());
        tab.sees("and you are signed in to");
        tab.press("Sign in with a passkey");

        tab.sees("the link was for another");
        assertThat(tab.page.url()).contains(team.id());
    }

    @Test
    void teamsLanguage_isInEveryPagesNavigation_andInTheInboxsErrors() {
        team.captain()
                .body(Map.of("locale", "de"))
                .patch(team.path("/settings"))
                .then()
                .statusCode(200);
        team.captain()
                .body(Map.of("password", "correct horse battery"))
                .post(team.path("/factors/password"))
                .then()
                .statusCode(200);
        team.install(Fixture.resource("desk"));
        Response waiting = team.invoke("desk", "by-password", Map.of());
        tab.open(team, "settings");
        assertThat(tab.page.locator("nav[lang=de]").innerText()).contains("Eingang");

        tab.open(team, "inbox");
        tab.page.locator("article input[type=password]").fill("wrong");
        tab.press("Erlauben");

        tab.sees("Das Passwort oder der Code ist falsch.");
        IntStream.range(0, 4).forEach(n -> team.answer(waiting, "wrong"));
        assertThat(team.answer(waiting, "wrong").<String>path("detail")).endsWith("Try again in 15 minutes.");
    }

    @Test
    void folder_isCheckedAsOnTheCommandLine(@TempDir Path directory) throws IOException {
        Path project = Forge.at("api.example.com").write(directory.resolve("forge"));
        Files.write(Files.createDirectories(project.resolve("tests/.venv")).resolve("large.so"), new byte[9 << 20]);
        upload(project);
        tab.sees("What each Action can reach");
        Files.delete(project.resolve("icon.png"));
        Files.writeString(project.resolve("actions/read.py"), "def run(:");
        Files.writeString(
                project.resolve("shimpz.toml"),
                Files.readString(project.resolve("shimpz.toml")).replace("summary", "sumary"));
        upload(project);
        tab.sees("icon.png");
        assertThat(tab.page.locator("form .error").innerText()).contains("icon.png", "shimpz.toml", "actions/read.py");
        for (int file = 0; file < 5; file++) {
            Files.write(project.resolve("lib/data" + file), new byte[7 << 20]);
        }

        upload(project);

        tab.sees("larger than 32 MiB in all");
    }

    private void upload(Path project) {
        tab.open(team, "assistants");
        tab.page.getByLabel("Project folder").setInputFiles(project);
        tab.press("Review the folder");
    }

    private List<String> factors() {
        return team.captain().get(team.path("/factors")).path("factors");
    }

    private static String code(String key) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA1");
        mac.init(new SecretKeySpec(Base32.decode(key), "HmacSHA1"));
        byte[] hash = mac.doFinal(ByteBuffer.allocate(8)
                .putLong(Instant.now().getEpochSecond() / 30)
                .array());
        return "%06d".formatted((ByteBuffer.wrap(hash).getInt(hash[19] & 15) & Integer.MAX_VALUE) % 1_000_000);
    }
}

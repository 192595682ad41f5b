package dev.postern.e2e.admin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Dialog;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.ColorScheme;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Headless Chromium with a virtual authenticator. It can reach nothing but loopback. */
final class Tab implements AutoCloseable {
    final Page page;

    private final Playwright playwright;
    private final String origin;
    private final CDPSession devtools;
    private final JsonObject authenticator;
    private final List<String> complaints = new ArrayList<>();

    Tab(Space space) {
        String chromium = System.getenv("POSTERN_CHROMIUM");
        assumeTrue(
                (chromium != null && System.getenv("POSTERN_MCP_CLIENTS") != null)
                        || "true".equals(System.getenv("CI")),
                "needs Chromium and axe-core, which ./postern test provides");
        origin = space.adminOrigin();
        playwright = Playwright.create(
                new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        page = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(chromium))
                        .setArgs(List.of(
                                "--no-proxy-server",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1")))
                .newPage(new Browser.NewPageOptions().setTimezoneId("UTC").setViewportSize(1200, 800));
        page.setDefaultTimeout(60_000);
        page.onDialog(Dialog::accept);
        page.onPageError(complaints::add);
        page.onConsoleMessage(message -> {
            if (message.text().contains("Content Security Policy")) {
                complaints.add(message.text());
            }
        });
        page.onRequest(request -> {
            if (!request.url().matches("http://(localhost|127\\.0\\.0\\.1):.*")) {
                complaints.add("asked for " + request.url());
            }
        });
        devtools = page.context().newCDPSession(page);
        devtools.send("WebAuthn.enable");
        authenticator = devtools.send(
                "WebAuthn.addVirtualAuthenticator", JsonParser.parseString("""
                {"options": {"protocol": "ctap2", "transport": "internal", "hasResidentKey": true,
                 "hasUserVerification": true, "isUserVerified": true}}""").getAsJsonObject());
    }

    void enrol(String link) {
        // A virtual authenticator has room for three passkeys.
        devtools.send("WebAuthn.clearCredentials", authenticator);
        page.navigate(link);
        press("Create a passkey");
        page.waitForURL("**/inbox");
    }

    void open(Team team, String path) {
        page.navigate(origin + "/admin/teams/" + team.id() + "/" + path);
    }

    /** Works a button or a link by keyboard. */
    void press(String name) {
        Pattern exactly = Pattern.compile("^\\s*" + name + "\\s*$");
        page.waitForLoadState();
        page.locator("#requests[data-moving], form[aria-busy]")
                .first()
                .waitFor(new Locator.WaitForOptions()
                        .setState(com.microsoft.playwright.options.WaitForSelectorState.DETACHED));
        page.locator("button, a, summary")
                .filter(new Locator.FilterOptions().setHasText(exactly))
                .first()
                .press("Enter");
    }

    /** Waits for a text in the page's content. */
    void sees(String text) {
        try {
            page.locator("main").getByText(text).first().waitFor();
            page.waitForLoadState();
        } catch (com.microsoft.playwright.TimeoutError e) {
            throw new AssertionError("no \"" + text + "\" in:\n" + text() + "\n" + complaints, e);
        }
    }

    String text() {
        return page.locator("body").innerText();
    }

    /** All that scripts on this origin can read, and the cookies that they cannot. */
    String storage() {
        return page.evaluate(
                        "async () => JSON.stringify([{...localStorage}, {...sessionStorage}, await indexedDB.databases(), await caches.keys(), document.cookie])")
                + page.context().cookies(page.url()).stream()
                        .map(cookie -> cookie.name + "=" + cookie.value)
                        .collect(joining(";"));
    }

    /** Holds the page to WCAG 2.2 AA and its width, and saves pictures in {@code e2e/target/screenshots}. */
    void inspect(String name) {
        page.evaluate(Unchecked.get(() ->
                Files.readString(Path.of(System.getenv("POSTERN_MCP_CLIENTS"), "node_modules/axe-core/axe.min.js"))));
        inspect(name + "-phone-dark", 360, ColorScheme.DARK);
        inspect(name + "-wide-light", 1200, ColorScheme.LIGHT);
        int controls = (Integer) page.evaluate("""
                () => {
                  const all = [...document.querySelectorAll('a, button, input, select, textarea, summary')];
                  // Tab stops once at a group of radio buttons.
                  window.unreached = new Set(all.filter(e => e.checkVisibility() && e.type !== 'radio'));
                  addEventListener('focusin', event => unreached.delete(event.target));
                  document.activeElement.blur();
                  all[0].focus();
                  return all.filter(e => e.checkVisibility()).length;
                }""");
        for (int stop = 1; stop < controls && (Integer) page.evaluate("unreached.size") > 0; stop++) {
            page.keyboard().press("Tab");
        }
        assertThat((List<?>) page.evaluate("[...unreached].map(e => e.outerHTML)"))
                .as("out of Tab's reach on " + name)
                .isEmpty();
    }

    @Override
    public void close() {
        playwright.close();
        assertThat(complaints).isEmpty();
    }

    private void inspect(String name, int width, ColorScheme scheme) {
        page.setViewportSize(width, 800);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setPath(Installation.current().root().resolve("e2e/target/screenshots/" + name + ".png")));
        assertThat((Integer) page.evaluate("document.documentElement.scrollWidth"))
                .as("width of " + name)
                .isLessThanOrEqualTo(width);
        assertThat((List<?>) page.evaluate("""
                async () => (await axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'], preload: false}))
                  .violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))""")).as(name).isEmpty();
    }
}

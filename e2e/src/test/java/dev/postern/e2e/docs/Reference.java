package dev.postern.e2e.docs;

import dev.postern.local.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The pages that are generated from the code. {@code scripts/reference.sh} runs this class to rewrite them. */
class Reference {
    static final Path ROOT = Installation.current().root();

    private static final String NOTICE = "<!-- Generated from the code by scripts/reference.sh. Do not edit. -->\n\n";

    /** The text that each page should have. */
    static Map<Path, String> pages() throws IOException {
        Map<Path, String> pages = new TreeMap<>();
        pages.put(ROOT.resolve("docs/cli.md"), CommandsPage.text());
        pages.put(ROOT.resolve("docs/settings.md"), SettingsPage.text(SourceFiles.endingIn(".java")));
        for (Path manifest : SourceFiles.endingIn("shimpz.driver.toml")) {
            if (Files.exists(manifest.resolveSibling("pom.xml"))) {
                InterfacePage page = InterfacePage.of(manifest);
                pages.put(ROOT.resolve("docs/interfaces").resolve(page.fileName()), page.text());
            }
        }
        pages.replaceAll((page, text) -> NOTICE + text);
        return pages;
    }

    @Test
    void rewrite() throws IOException {
        for (Map.Entry<Path, String> page : pages().entrySet()) {
            Files.writeString(page.getKey(), page.getValue());
        }
    }
}

package dev.postern.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every link in the Markdown files leads to a file, and to a heading if it names one. Web addresses are not fetched. */
class LinksTest {
    private static final Pattern LINK = Pattern.compile("(?m)(?:]\\(|^\\[[^]]+]: +)([^)\\s]+)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.+)$");

    @Test
    void everyLinkAndAnchor_exists() throws IOException {
        List<Path> pages = SourceFiles.endingIn(".md");
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            brokenLinks(page).forEach(link -> broken.add(Reference.ROOT.relativize(page) + ": " + link));
        }

        assertThat(pages).contains(Reference.ROOT.resolve("README.md"), Reference.ROOT.resolve("docs/limits.md"));
        assertThat(broken).isEmpty();
    }

    @Test
    void missingFileOrHeading_isFound(@TempDir Path directory) throws IOException {
        Files.writeString(
                directory.resolve("other.md"), "## 1. Set `a.b`\n## Twice\n## Twice\n```sh\n# Comment\n```\n");
        Path page = Files.writeString(directory.resolve("page.md"), """
                # Top
                [a](other.md#1-set-ab) [b](#top) [c](other.md#twice-1) [d](https://example.com/x) `[e](code.md)`
                ![f](gone.png) [g](other.md#top) [h](other.md#comment) [i](#twice)

                [j]: gone.md
                """);

        assertThat(brokenLinks(page))
                .containsExactly("gone.png", "other.md#top", "other.md#comment", "#twice", "gone.md");
    }

    private static List<String> brokenLinks(Path page) throws IOException {
        List<String> broken = new ArrayList<>();
        for (String link : firstGroups(LINK, withoutCodeBlocks(page).replaceAll("`[^`\n]*`", "code"))) {
            if (link.matches("[a-z]+:.*")) {
                continue;
            }
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            if (!Files.exists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
                broken.add(link);
            }
        }
        return broken;
    }

    /** The anchors that GitHub gives a page's headings. */
    private static Set<String> anchors(Path page) throws IOException {
        Set<String> anchors = new HashSet<>();
        for (String heading : firstGroups(HEADING, withoutCodeBlocks(page))) {
            String base = heading.replaceAll("]\\([^)]*\\)", "")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = base;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = base + "-" + repeat;
            }
        }
        return anchors;
    }

    private static String withoutCodeBlocks(Path page) throws IOException {
        return Files.readString(page).replaceAll("(?ms)^ *```.*?^ *```", "");
    }

    private static List<String> firstGroups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}

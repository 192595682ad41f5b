package dev.postern.e2e.admin;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Imports;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@UsesSpace
class GroupsPageTest {
    @Test
    void largeApi_isReviewedByGroup_searched_andInstalledInPart(Space space, @TempDir Path directory) throws Exception {
        Team team = space.newTeam();
        Imports imports = new Imports(team, directory);
        String paths = IntStream.range(0, 30).mapToObj(n -> """
          /books%d: {get: {operationId: book%1$d, tags: [Books], summary: "<img src=x onerror=alert(%1$d)>"}, delete: {operationId: burn%1$d, tags: [Danger]}}
        """.formatted(n)).collect(joining());
        imports.write(
                "library",
                Files.writeString(
                                directory.resolve("api.yaml"),
                                "openapi: 3.0.0\nservers: [url: 'https://api.example.com']\npaths:\n  /tokens: {post: {tags: [Danger]}}\n"
                                        + paths)
                        .toString(),
                "--include-sensitive",
                "*");

        try (Tab tab = new Tab(space)) {
            tab.enrol(space.invite(team));
            tab.open(team, "assistants");
            tab.page.getByLabel("Project folder").setInputFiles(imports.project("library"));
            tab.press("Review the folder");
            tab.sees("30 reads, 31 writes, 1 sensitive");
            tab.page.getByLabel("Search the Actions").fill("book29");
            tab.sees("<img src=x onerror=alert(29)>");
            assertThat(tab.text()).doesNotContain("burn1", "book28");
            tab.inspect("review-groups");
            tab.page.locator("[value='group:danger']").uncheck();
            tab.page.locator("[name=featured]").fill("book7");

            tab.press("Install");
            tab.sees("API key");
            tab.inspect("assistant-groups");
        }

        assertThat(team.brain().get(team.path("/actions")).<List<String>>path("actions.action"))
                .hasSize(30)
                .allMatch(id -> id.startsWith("book"));
    }
}

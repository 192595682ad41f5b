package dev.postern.cli.assistant;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.AssistantView;
import dev.postern.api.ReviewView;
import dev.postern.api.Views;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReviewTextTest {
    @Test
    void lines_showRequestsFilesPythonAndDependencies() {
        assertThat(lines("""
                "python":"3.14","platform":"linux/arm64",
                "dependencies":[{"name":"idna","version":"3.10"},{"name":"yarl","version":"1.20.0"}],
                "actions":[{"id":"send","effect":"mutating","description":"Send.","stored_inputs":[],"integrations":[],
                            "human_requests":["approval","input:text"],"input_files":["report"]}]
                """))
                .containsSubsequence(
                        "  Actions  send  mutating   [no secret]  Send.",
                        "             may ask for approval, input:text",
                        "             takes a file as report",
                        "  Python   3.14 on linux/arm64",
                        "  Packages idna 3.10",
                        "           yarl 1.20.0");
    }

    @Test
    void lines_upgrade_marksOnlyTheWidenings() {
        assertThat(lines("""
                "upgrade":{"replaces":"old","version":"1.0.0","changes":[
                  {"subject":"Assistant","description":"gains host b.example.com","widens":true},
                  {"subject":"Action list","description":"is removed","widens":false}]}
                """))
                .endsWith(
                        "Changes from the installed 1.0.0 (old):",
                        "  WIDENS   Assistant: gains host b.example.com",
                        "           Action list: is removed",
                        "1 change WIDENS what it can reach, ask or do.");
    }

    @Test
    void lines_installedDigest_saysSo() {
        assertThat(lines("\"upgrade\":{\"replaces\":\"new\",\"version\":\"1.0.0\",\"changes\":[]}"))
                .endsWith("This is the installed version.");
    }

    private static List<String> lines(String members) {
        AssistantView assistant = new AssistantView("a", "1.0.0", "A", "", "", "", "", List.of());
        ObjectNode review = ReviewView.of(
                        "new", assistant, List.of(), List.of(), List.of(), List.of(), "", "", "", List.of())
                .toJson();
        review.setAll((ObjectNode) StrictJson.parse("{" + members + "}"));
        return ReviewText.lines(Views.read(review, ReviewView.class));
    }
}

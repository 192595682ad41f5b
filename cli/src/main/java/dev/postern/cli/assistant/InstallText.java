package dev.postern.cli.assistant;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.value.TeamId;
import java.util.ArrayList;
import java.util.List;

/** A Team's installed Assistant, as the Space describes it, in words. */
final class InstallText {
    private InstallText() {}

    /** What has just been done, such as "Installed", and what is left to do. */
    static List<String> changed(String done, TeamId team, JsonNode install) {
        List<String> lines = new ArrayList<>(List.of(done + " " + title(install) + " for Team " + team + "."));
        lines.addAll(NarrowingText.rows(Narrowing.fromJson(install.path("narrowing"))));
        for (JsonNode input : install.path("stored_inputs")) {
            if (input.path("status").asText().equals("missing")) {
                lines.add("Still to set: ./postern secret set " + team + " "
                        + install.path("assistant").asText() + " "
                        + input.path("id").asText());
            }
        }
        lines.addAll(attention(team, install));
        return lines;
    }

    static List<String> entry(TeamId team, JsonNode install) {
        List<String> lines = new ArrayList<>(List.of(title(install)));
        lines.add(ReviewText.row("Digest", install.path("digest").asText()));
        for (JsonNode input : install.path("stored_inputs")) {
            lines.add(ReviewText.row(
                    "Secret",
                    input.path("id").asText() + ": " + input.path("status").asText()));
        }
        lines.addAll(NarrowingText.rows(Narrowing.fromJson(install.path("narrowing"))));
        install.path("earlier").forEach(digest -> lines.add(ReviewText.row("Earlier", digest.asText())));
        lines.addAll(attention(team, install));
        return lines;
    }

    /** The credentials that are suspended, and those that another version left behind. */
    private static List<String> attention(TeamId team, JsonNode install) {
        String assistant = install.required("assistant").asText();
        List<String> lines = new ArrayList<>();
        install.path("suspended")
                .forEach(key -> lines.add(ReviewText.row(
                        "STOPPED",
                        key.asText()
                                + " is suspended: this Assistant's output held its value, so it may have been guessed. Replace it, or run ./postern assistant resume "
                                + assistant + " --team " + team)));
        install.path("unused_stored_inputs")
                .forEach(input -> lines.add(ReviewText.row(
                        "Unused",
                        "%1$s is still stored for %2$s. Remove it with ./postern secret remove %3$s %4$s %1$s"
                                .formatted(
                                        input.required("id").asText(),
                                        input.required("host").asText(),
                                        team,
                                        assistant))));
        install.path("unused_integrations")
                .forEach(grant -> lines.add(ReviewText.row(
                        "Unused",
                        grant.required("id").asText()
                                + " is still connected. Disconnect it on the Assistant's page in the Admin")));
        return lines;
    }

    static String title(JsonNode install) {
        return install.path("assistant").asText() + " "
                + install.path("version").asText();
    }
}

package dev.postern.cli.assistant;

import dev.postern.api.InstallView;
import dev.postern.api.StoredInputView;
import dev.postern.api.Views;
import dev.postern.spec.value.TeamId;
import java.util.ArrayList;
import java.util.List;

/** A Team's installed Assistant, as the Space describes it, in words. */
final class InstallText {
    private InstallText() {}

    /** What has just been done, such as "Installed", and what is left to do. */
    static List<String> changed(String done, TeamId team, InstallView install) {
        List<String> lines = new ArrayList<>(List.of(done + " " + title(install) + " for Team " + team + "."));
        lines.addAll(NarrowingText.rows(Views.narrowing(install.narrowing())));
        for (StoredInputView input : install.storedInputs()) {
            if (input.status().equals("missing")) {
                lines.add("Still to set: ./postern secret set " + team + " " + install.assistant() + " " + input.id());
            }
        }
        lines.addAll(attention(team, install));
        return lines;
    }

    static List<String> entry(TeamId team, InstallView install) {
        List<String> lines = new ArrayList<>(List.of(title(install)));
        lines.add(ReviewText.row("Digest", install.digest()));
        for (StoredInputView input : install.storedInputs()) {
            lines.add(ReviewText.row(
                    "Secret",
                    input.id() + ": "
                            + (input.connection().isPresent() && input.status().equals("missing")
                                    ? "its connection has been removed"
                                    : input.status())));
        }
        lines.addAll(NarrowingText.rows(Views.narrowing(install.narrowing())));
        install.earlier().forEach(digest -> lines.add(ReviewText.row("Earlier", digest)));
        lines.addAll(attention(team, install));
        return lines;
    }

    /** The credentials that are suspended, and those that another version left behind. */
    private static List<String> attention(TeamId team, InstallView install) {
        String assistant = install.assistant();
        List<String> lines = new ArrayList<>();
        Views.each(install.suspended())
                .forEach(key -> lines.add(ReviewText.row(
                        "STOPPED",
                        key
                                + " is suspended: this Assistant's output held its value, so it may have been guessed. Replace it, or run ./postern assistant resume "
                                + assistant + " --team " + team)));
        Views.each(install.unusedStoredInputs())
                .forEach(input -> lines.add(ReviewText.row(
                        "Unused",
                        "%1$s is still stored for %2$s. Remove it with ./postern secret remove %3$s %4$s %1$s"
                                .formatted(input.id(), input.host(), team, assistant))));
        Views.each(install.unusedIntegrations())
                .forEach(grant -> lines.add(ReviewText.row(
                        "Unused",
                        grant.id() + " is still connected. Disconnect it on the Assistant's page in the Admin")));
        return lines;
    }

    static String title(InstallView install) {
        return install.assistant() + " " + install.version();
    }
}

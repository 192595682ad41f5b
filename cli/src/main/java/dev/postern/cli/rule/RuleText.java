package dev.postern.cli.rule;

import dev.postern.api.RuleView;
import dev.postern.api.Views;
import dev.postern.cli.CommandException;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.rule.RuleFile;
import dev.postern.spec.toml.TomlFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Rules in a terminal and in a file. */
final class RuleText {
    private RuleText() {}

    static String line(RuleView rule) {
        return rule.id().orElseThrow() + "  " + rule.sentence().orElseThrow()
                + (rule.ended().orElse(false) ? " (ended)" : "");
    }

    static List<RuleView> read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return RuleFile.read(file.toString(), in.readNBytes(TomlFile.MAX_BYTES + 1)).stream()
                    .map(Views::of)
                    .toList();
        } catch (RejectedException e) {
            throw CommandException.rejection("rules-invalid", "the file has mistakes, so no rule was changed", e);
        }
    }
}

package dev.postern.cli.key;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rotate",
        description = "Encrypt every stored record with a new key, while the Space keeps running.",
        footer = "%nWith POSTERN_URL set, it adds no key: edit the key files first, as docs/keys.md describes."
                + " With --json, it prints controller and credential, each with the active key and a count of"
                + " records for each key. A local Space adds unused or dropped.")
final class RotateKeyCommand extends Subcommand {
    private static final Duration PAUSE = Duration.ofSeconds(3);
    private static final String BACKUPS =
            "Backups made before this rotation ended still need the old keys, so keep a copy for as long as you keep those.";

    @Option(
            names = "--drop-old",
            description = "Do not add a key. Finish any rotation, and remove the keys that nothing uses.")
    private boolean dropOld;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        if (dropOld && !environment.isLocal()) {
            throw CommandException.wrongUsage(
                    "--drop-old edits a local Space's key files. With POSTERN_URL, remove old keys from yours by hand");
        }
        SpaceClient client = environment.client();
        Resealing resealing = new Resealing(client::reseal, console::note, PAUSE);
        if (!environment.isLocal()) {
            Usage usage = resealing.untilSettled();
            List<String> lines = summary(usage);
            lines.add(
                    "No key was added. If every replica has these active keys, all others can go from the key files.");
            lines.add(BACKUPS);
            console.result(usage.report(), lines);
            return true;
        }
        try (LocalKeys keys = new LocalKeys(environment.home())) {
            boolean resuming = keys.isUnfinished();
            if (resuming || !dropOld) {
                if (!resuming) {
                    // A Space that refuses this token, or cannot reseal, says so before any file changes.
                    client.reseal();
                }
                console.note((resuming ? "Resuming the rotation to key " : "Added key ") + keys.activateNewKey() + ".");
            }
            conclude(console, keys, resealing.untilSettled());
        }
        return true;
    }

    private void conclude(Console console, LocalKeys keys, Usage usage) throws IOException {
        Map<Service, List<String>> unused = keys.finish(usage);
        ObjectNode document = usage.report().toJson();
        List<String> lines = summary(usage);
        for (var entry : unused.entrySet()) {
            KeyFile file = keys.file(entry.getKey());
            List<String> ids = entry.getValue();
            if (dropOld) {
                file.drop(ids);
            }
            document.withObjectProperty(entry.getKey().id())
                    .set(dropOld ? "dropped" : "unused", StrictJson.strings(ids));
            lines.add((dropOld ? "Removed from " : "Can go from ") + file.path() + ": "
                    + (ids.isEmpty() ? "nothing" : String.join(", ", ids)));
        }
        lines.add(BACKUPS);
        if (!dropOld) {
            lines.add("Back the key files up now. `./postern key rotate --drop-old` then removes the old keys.");
        }
        console.result(document, lines);
    }

    private static List<String> summary(Usage usage) {
        List<String> lines = new ArrayList<>();
        for (Service service : Usage.SEALERS) {
            lines.add(service.module() + ": key " + usage.activeId(service) + " seals every record ("
                    + usage.underActiveKey(service) + ").");
        }
        return lines;
    }
}

package dev.postern.cli.key;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.crypto.TransitKey;
import dev.postern.local.Home;
import dev.postern.local.Service;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "wrap",
        description = "Wrap the key files with the OpenBao or Vault Transit key that postern.properties names.",
        footer = "%nNothing is encrypted again. With --json, it prints wrapped.")
final class WrapKeysCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A deployment's key files. The default is those of the local Space.")
    private List<Path> files = new ArrayList<>();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        Home home = environment.home();
        TransitKey transit = KeyFile.transitOf(home)
                .orElseThrow(() -> CommandException.wrongUsage("first set " + TransitKey.PREFIX + "key and "
                        + TransitKey.PREFIX + "token-file in " + home.settings()));
        List<String> wrapped = new ArrayList<>();
        if (files.isEmpty()) {
            try (LocalKeys keys = new LocalKeys(home)) {
                for (Service service : Usage.SEALERS) {
                    wrapped.add(wrap(keys.file(service)));
                }
            }
        }
        for (Path file : files) {
            wrapped.add(wrap(new KeyFile(file, Optional.of(transit))));
        }
        console.result(
                StrictJson.object().<JsonNode>set("wrapped", StrictJson.strings(wrapped)),
                List.of(
                        "Wrapped " + String.join(" and ", wrapped) + ".",
                        "Restart the Space if its settings are new. Earlier copies of these files still open everything, until you rotate the keys."));
        return true;
    }

    private static String wrap(KeyFile file) throws IOException {
        file.wrap();
        return file.path().toString();
    }
}

package dev.postern.local;

import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.bubblewrap.BubblewrapSandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A sandbox for one job outside any Space. It has the interpreters of the home's Space, so digests agree. */
public final class ScratchSandbox {
    private ScratchSandbox() {}

    public static <T> T use(Home home, Function<Sandbox, T> job) throws IOException {
        Map<String, String> settings = OperatorSettings.read(home.settings());
        List<Path> pythons = Pythons.chosen(settings);
        Path node =
                Optional.ofNullable(settings.get(BuildTools.NODE)).map(Path::of).orElse(BuildTools.provided("node"));
        Path directory = Files.createTempDirectory("postern-sandbox-");
        try (Sandbox sandbox = new BubblewrapSandbox(directory, pythons).withNode(Optional.of(node))) {
            sandbox.probe();
            return job.apply(sandbox);
        } finally {
            PrivateFiles.delete(directory);
        }
    }
}

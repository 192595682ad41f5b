package dev.postern.cli.trial;

import dev.postern.local.Pythons;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.bubblewrap.BubblewrapSandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A sandbox with this machine's interpreters, for a test class to keep open. */
public final class MachineSandbox {
    private MachineSandbox() {}

    public static Sandbox open(Path workDirectory) throws IOException {
        return new BubblewrapSandbox(workDirectory, Pythons.chosen(Map.of()));
    }
}

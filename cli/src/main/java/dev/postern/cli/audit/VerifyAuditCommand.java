package dev.postern.cli.audit;

import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Check that no audit record was changed, removed or reordered.",
        footer = "%nIt exits with 1 and names the first damaged record. With --json, it prints intact and chains."
                + " Each chain has chain, records, and its key or its damage.")
final class VerifyAuditCommand extends Subcommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "FILE",
            description = "An export to check. Without one, the Space's own records are checked.")
    private @Nullable Path file;

    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            description = "A checkpoint from an earlier export. It reveals records removed from the end, and a changed"
                    + " signing key.")
    private @Nullable Path checkpoint;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        AuditReport verdict = new AuditReport(checkpoint == null ? Map.of() : LinkFile.readCheckpoint(checkpoint));
        if (file == null) {
            environment.client().audit().read(verdict::accept);
        } else {
            LinkFile.read(file, verdict::accept);
        }
        if (checkpoint == null && verdict.isIntact()) {
            console.note("Without --checkpoint, this cannot detect removed final records or a changed signing key.");
        }
        return verdict.print(console);
    }
}

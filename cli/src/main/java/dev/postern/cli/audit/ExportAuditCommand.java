package dev.postern.cli.audit;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.client.SpaceClient;
import dev.postern.cli.console.Console;
import dev.postern.spec.json.StrictJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Write every audit record to a new file, and verify the records.",
        footer = "%nIt needs the operator's token. With --json, it prints the same document as `audit verify`.")
final class ExportAuditCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "The file to create. An existing file is never replaced.")
    private Path file;

    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            description =
                    "Also save each chain's last record here. Keep this file where the Space's administrators cannot"
                            + " change it.")
    private @Nullable Path checkpoint;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        Stream.concat(Stream.of(file), Stream.ofNullable(checkpoint)).forEach(LinkFile::requireNew);
        SpaceClient space = environment.client();
        AuditReport verdict = new AuditReport(Map.of());
        // An export that breaks off must not be left behind, where it would read as a chain that was cut.
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".audit", "");
        try {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
                space.audit().read(link -> {
                    verdict.accept(link);
                    out.write(StrictJson.line(link.toJson()));
                });
            }
            Files.move(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (checkpoint != null && verdict.isIntact()) {
            Files.write(
                    checkpoint,
                    verdict.lastLinks().stream()
                            .map(link -> new String(StrictJson.write(link.toJson()), US_ASCII))
                            .toList(),
                    CREATE_NEW);
        } else if (checkpoint != null) {
            console.warn("a damaged chain gets no checkpoint");
        }
        return verdict.print(console);
    }
}

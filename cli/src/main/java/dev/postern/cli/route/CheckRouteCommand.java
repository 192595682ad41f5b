package dev.postern.cli.route;

import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.authority.RouteCheck;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.manifest.RoutesFile;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Say which route allows a call, or which rule refuses it. Nothing is sent.",
        footer =
                "%nIt assumes an Action that has every route and credential of the project, and may write. It exits with"
                        + " 1 if the call is refused.")
final class CheckRouteCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The directory that holds shimpz.toml.")
    private Path directory;

    @Parameters(index = "1", paramLabel = "METHOD", description = "The HTTP method, such as GET.")
    private String method;

    @Parameters(index = "2", paramLabel = "URL", description = "The whole https:// address.")
    private String url;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        Manifest manifest = ManifestParser.parse(Files.readAllBytes(directory.resolve(SourcePackage.MANIFEST)));
        Path file = directory.resolve(SourcePackage.ROUTES);
        Optional<RouteTable> table = Files.exists(file)
                ? Optional.of(RoutesFile.parse(Files.readAllBytes(file), manifest, Optional.empty()))
                : Optional.empty();
        Verdict decision = RouteCheck.check(manifest, table, method, url);
        boolean admitted = decision instanceof Verdict.Admitted;
        console.result(
                StrictJson.object().put("admitted", admitted).put("reason", decision.reason()),
                List.of((admitted ? "admitted: " : "refused: ") + decision.reason()));
        return admitted;
    }
}

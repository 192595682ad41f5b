package dev.postern.cli.importer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Make an Assistant from an API's OpenAPI or Swagger document, with no code. Needs no Space.",
        footer =
                "%nImporting into the same DIR again keeps postern.toml. With --json, it prints operations, imported and skipped.")
public final class ImportAssistantCommand extends Subcommand {
    private static final int MAX_SHOWN = 10;

    @Parameters(
            index = "0",
            paramLabel = "DOCUMENT",
            description = "A file or an address, in JSON or YAML, of up to 64 MiB.")
    private String location;

    @Parameters(index = "1", paramLabel = "DIR", description = "Where to write the project.")
    private Path directory;

    @Option(names = "--id", paramLabel = "ID", description = "The Assistant's id. The default comes from DIR's name.")
    private Optional<Arguments.Id> id = Optional.empty();

    @Option(names = "--base-url", paramLabel = "URL", description = "Where the API is, if not where the document says.")
    private Optional<String> baseUrl = Optional.empty();

    @Option(
            names = "--auth",
            paramLabel = "KIND",
            description = "bearer, basic, header:NAME, query:NAME or none. The default comes from the document.")
    private Optional<String> auth = Optional.empty();

    @Option(
            names = "--only",
            paramLabel = "GLOB",
            description = "Import only the operations with this id or tag. Repeat it for several.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--include-sensitive",
            paramLabel = "GLOB",
            description = "Include these operations although their routes spell a word such as token.")
    private List<String> sensitive = new ArrayList<>();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ProjectFolder folder = new ProjectFolder(directory);
        Optional<ApiSettings> earlier = folder.settings(ApiSettings::parse);
        ApiSettings settings;
        Import imported;
        try {
            ApiDocument document = ApiDocument.read(DocumentSource.locate(location));
            settings = chosen(earlier.orElseGet(() -> new DocumentDefaults(document)
                    .settings(id.map(Arguments.Id::value).orElseGet(() -> Arguments.idFor(directory)))));
            imported = new Import(document, settings);
        } catch (UnusableException e) {
            throw new CommandException("document-invalid", "the document cannot be imported: " + e.reason());
        }
        int count = imported.actions().size();
        if (count == 0) {
            throw new CommandException(
                    "document-invalid",
                    "no operation can be imported. The first was skipped because "
                            + imported.skipped().get(0).reason());
        }
        if (count > ApiProject.MAX_ACTIONS) {
            throw new CommandException(
                    "document-invalid",
                    "the document gives " + count + " Actions, and an Assistant may have " + ApiProject.MAX_ACTIONS
                            + ". Choose some with --only");
        }
        folder.write(settings, imported);
        if (settings.host().equals(DocumentDefaults.UNKNOWN_HOST)) {
            console.warn(
                    "the document does not say where the API is. Import again with --base-url, or set base_url in postern.toml");
        }
        if (baseUrl.filter(url -> url.startsWith("http://")).isPresent()) {
            console.warn(
                    "calls use TLS unless the operator lists " + settings.host() + " in postern.egress.plain-http");
        }
        report(console, settings, imported);
        return true;
    }

    /** Imports as the command does when it is given only an id. */
    public static void withDefaults(Path file, Path directory, String id) throws IOException, InterruptedException {
        ApiDocument document = ApiDocument.read(file.toUri());
        ApiSettings settings = new DocumentDefaults(document).settings(id);
        new ProjectFolder(directory).write(settings, new Import(document, settings));
    }

    /** They are read back, so an option is checked by the same rules as the file. */
    private ApiSettings chosen(ApiSettings base) {
        String toml = new ApiSettings(
                        id.map(Arguments.Id::value).orElse(base.id()),
                        base.name(),
                        base.guidance(),
                        baseUrl.map(DocumentDefaults::normalized).orElse(base.baseUrl()),
                        auth.orElse(base.auth()),
                        only.isEmpty() ? base.only() : only,
                        sensitive.isEmpty() ? base.includeSensitive() : sensitive,
                        base.redirectHosts(),
                        base.overrides())
                .toToml();
        try {
            return ApiSettings.parse(toml.getBytes(UTF_8));
        } catch (RejectedException e) {
            throw asOptions(e);
        }
    }

    private void report(Console console, ApiSettings settings, Import imported) {
        int count = imported.actions().size();
        int operations = count + imported.skipped().size();
        ObjectNode result = StrictJson.object()
                .put("assistant", settings.id())
                .put("path", directory.toString())
                .put("operations", operations)
                .put("imported", count);
        ArrayNode skipped = result.putArray("skipped");
        imported.skipped()
                .forEach(each ->
                        skipped.addObject().put("operation", each.operation()).put("reason", each.reason()));
        List<String> lines =
                new ArrayList<>(List.of("Imported %d of %d operations into %s, for %s with %s authentication."
                        .formatted(
                                count,
                                operations,
                                directory,
                                settings.baseUrl(),
                                settings.auth().replace("none", "no"))));
        imported.skipped().stream()
                .collect(Collectors.groupingBy(Import.Skipped::reason, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .limit(MAX_SHOWN)
                .forEach(same -> lines.add("  Skipped " + same.getValue().get(0).operation()
                        + (same.getValue().size() > 1
                                ? " and " + (same.getValue().size() - 1) + " more"
                                : "") + ": " + same.getKey() + "."));
        if (imported.skipped().size() > 1) {
            lines.add("  --json lists every operation that was skipped.");
        }
        lines.add("Next: ./postern assistant install " + Console.shellWord(directory.toString()) + " --team TEAM");
        console.result(result, lines);
    }

    /** The mistakes in settings that were made from options, under the options' names. */
    static CommandException asOptions(RejectedException e) {
        return CommandException.wrongUsage(e.findings().stream()
                .map(finding -> finding.message()
                        .replaceFirst("^server\\.source", "SERVER")
                        .replaceFirst("^server\\.(host|secret|arg|read)s\\S*", "--$1")
                        .replaceFirst("^(?:api|assistant|server)\\.", "--")
                        .replaceFirst("^(--\\w+)_", "$1-"))
                .collect(joining("; ")));
    }
}

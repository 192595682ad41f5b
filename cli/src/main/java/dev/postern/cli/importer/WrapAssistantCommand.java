package dev.postern.cli.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.builder.ServerBuilder;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Progress;
import dev.postern.local.LocalBuilder;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.admission.ServerSettings;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "wrap",
        description =
                "Make an Assistant from an existing MCP server, which then never gets the secret. Needs no Space.",
        footer =
                "%nWrapping into the same DIR again keeps postern.toml. With --json, it prints tools, wrapped and skipped.")
public final class WrapAssistantCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "SERVER",
            description = "npm:NAME@VERSION, pypi:NAME==VERSION, or a remote server's address.")
    private String source;

    @Parameters(index = "1", paramLabel = "DIR", description = "Where to write the project.")
    private Path directory;

    @Option(names = "--id", paramLabel = "ID", description = "The Assistant's id. The default comes from DIR's name.")
    private Optional<Arguments.Id> id = Optional.empty();

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description =
                    "A host that the server may call. The credential goes to the first. For a remote server, the host by which the Space reaches it.")
    private List<String> hosts = new ArrayList<>();

    @Option(
            names = "--secret",
            paramLabel = "ENV_NAME",
            description = "The variable in which the server expects its token. It gets a placeholder.")
    private List<String> secrets = new ArrayList<>();

    @Option(
            names = "--auth",
            paramLabel = "KIND",
            description = "bearer (the default), basic, header:NAME, query:NAME or none.")
    private Optional<String> auth = Optional.empty();

    @Option(
            names = "--env",
            paramLabel = "NAME=VALUE",
            description = "A variable that is no secret, such as the API's address.")
    private Map<String, String> env = new TreeMap<>();

    @Option(
            names = "--arg",
            paramLabel = "TEXT",
            description = "An argument for the server, as in --arg=--stdio. Repeat it for each.")
    private List<String> args = new ArrayList<>();

    @Option(
            names = "--read",
            paramLabel = "WHAT",
            description = "Count this as a read: a route such as 'POST /v1/search', or for a remote server an Action.")
    private List<String> reads = new ArrayList<>();

    @Option(
            names = "--routes-from",
            paramLabel = "DOCUMENT",
            description = "Allow only the routes of this OpenAPI document, on the first host.")
    private Optional<String> document = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        ProjectFolder folder = new ProjectFolder(directory);
        Optional<ServerSettings> earlier = folder.settings(ServerSettings::parse);
        ServerSettings settings = chosen(earlier);
        Map<String, JsonNode> files = new HashMap<>();
        routes(settings).ifPresent(routes -> files.put(ApiProject.DOCUMENT, routes));
        JsonNode listed;
        if (settings.origin().isEmpty()) {
            listed = new RemoteTools(source).list(settings.credential(), console);
        } else {
            try (Progress progress = new Progress(console, "Installing the server")) {
                ServerBuilder.Inspection inspection = LocalBuilder.use(
                        environment.home(),
                        (builder, sandbox) ->
                                builder.withProgress(progress::step).inspect(settings));
                files.put(ApiProject.LOCK, inspection.lock());
                listed = inspection.tools();
            }
        }
        ToolFiles tools = new ToolFiles(listed);
        if (tools.files().isEmpty()) {
            throw new CommandException(
                    "server-failed",
                    "the MCP server lists no tool that can be used. It may need --env or --secret before it offers any");
        }
        files.putAll(tools.files());
        folder.write(settings.toToml(), !earlier.equals(Optional.of(settings)), files);
        ObjectNode result = StrictJson.object()
                .put("assistant", settings.id())
                .put("path", directory.toString())
                .put("tools", listed.size())
                .put("wrapped", tools.files().size());
        result.putArray("skipped");
        List<String> lines = new ArrayList<>(List.of(
                "Wrapped %d of %d tools into %s.".formatted(tools.files().size(), listed.size(), directory)));
        for (Import.Skipped skipped : tools.skipped()) {
            result.withArrayProperty("skipped")
                    .addObject()
                    .put("tool", skipped.operation())
                    .put("reason", skipped.reason());
            lines.add("  Skipped " + skipped.operation() + ": " + skipped.reason() + ".");
        }
        lines.add("Next: ./postern assistant install " + Console.shellWord(directory.toString()) + " --team TEAM");
        console.result(result, lines);
        return true;
    }

    /** They are read back, so an option is checked by the same rules as the file. */
    private ServerSettings chosen(Optional<ServerSettings> earlier) {
        boolean remote = source.matches("(?i)https?://.+");
        List<String> given = hosts.stream()
                .map(host -> DocumentDefaults.normalized(host).substring("https://".length()))
                .toList();
        String address = remote
                ? DocumentDefaults.normalized(source)
                                .replaceFirst(
                                        "(?<=^https://)[^/]+",
                                        given.isEmpty() ? "$0" : Matcher.quoteReplacement(given.get(0)))
                        + source.replaceFirst(".*?(/?|\\?.*)$", "$1")
                : source;
        ServerSettings base = earlier.orElseGet(() -> new ServerSettings(
                Arguments.idFor(directory),
                "",
                "",
                List.of(),
                remote || !secrets.isEmpty() ? "bearer" : "none",
                List.of(),
                List.of(),
                Map.of(),
                List.of()));
        Map<String, String> variables = new TreeMap<>(base.env());
        variables.putAll(env);
        try {
            return ServerSettings.parse(new ServerSettings(
                            id.map(Arguments.Id::value).orElse(base.id()),
                            base.guidance(),
                            address,
                            or(given, base.hosts()),
                            auth.orElse(base.auth().equals("none") && !secrets.isEmpty() ? "bearer" : base.auth()),
                            or(secrets, base.secrets()),
                            or(args, base.args()),
                            variables,
                            or(reads, base.reads()))
                    .toToml()
                    .getBytes(UTF_8));
        } catch (RejectedException e) {
            throw ImportAssistantCommand.asOptions(e);
        }
    }

    /** Without a new document, the routes of an earlier one stay, so that a new version of the server gets no more. */
    private Optional<JsonNode> routes(ServerSettings settings) throws IOException, InterruptedException {
        Path kept = directory.resolve(ApiProject.DOCUMENT);
        if (document.isEmpty()) {
            return Files.exists(kept)
                    ? Optional.of(ApiProject.inFile(ApiProject.DOCUMENT, () -> read(kept)))
                    : Optional.empty();
        }
        if (settings.hosts().isEmpty()) {
            throw CommandException.wrongUsage("--routes-from is for a local server, and needs --host");
        }
        try {
            ApiDocument api = ApiDocument.read(DocumentSource.locate(document.get()));
            String base = new DocumentDefaults(api)
                    .baseUrl()
                    .replaceFirst(
                            "(?<=^https://)[^/]+",
                            Matcher.quoteReplacement(settings.hosts().get(0)));
            Import imported = new Import(
                    api,
                    new ApiSettings(
                            settings.id(), settings.id(), "", base, "none", List.of(), List.of(), List.of(), Map.of()));
            Function<Stream<JsonNode>, JsonNode> whole = routes -> StrictJson.strings(routes.map(
                            route -> route.asText().replaceFirst(" ", Matcher.quoteReplacement(" " + base)))
                    .distinct()
                    .toList());
            return Optional.of(StrictJson.object()
                    .<ObjectNode>set(
                            "routes",
                            whole.apply(imported.actions().values().stream().map(action -> action.path("route"))))
                    .set(
                            "excluded",
                            whole.apply(imported.about().path("excluded").valueStream())));
        } catch (UnusableException e) {
            throw new CommandException("document-invalid", "the document gives no routes: " + e.reason());
        }
    }

    private static JsonNode read(Path file) {
        try {
            return ApiProject.read(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> or(List<String> given, List<String> earlier) {
        return given.isEmpty() ? earlier : given;
    }
}

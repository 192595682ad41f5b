package dev.postern.builder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.builder.dependency.Dependencies;
import dev.postern.builder.dependency.Lock;
import dev.postern.builder.dependency.Npm;
import dev.postern.builder.dependency.NpmLock;
import dev.postern.builder.dependency.Requirement;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.admission.ServerSettings;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.PackageArchive;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.text.Unicode;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Installs a local MCP server's packages, and lists its tools. Its code runs only in the sandbox. */
public final class ServerBuilder {
    private static final Duration LISTING_DEADLINE = Duration.ofMinutes(2);
    private static final int MAX_COMPILED_BYTES = 24 << 20;

    /** What {@link ApiProject#LOCK} is to hold, and the tools as the server describes them. */
    public record Inspection(JsonNode lock, JsonNode tools) {}

    private record Packages(JsonNode lock, List<BuildInfo.Dependency> dependencies, Map<String, byte[]> files) {}

    private final Sandbox sandbox;
    private final BuildSettings settings;
    private final Bytecode bytecode;
    private final Consumer<String> progress;
    private final ServerSettings server;
    private final ServerSettings.Origin origin;
    private final String python;

    ServerBuilder(
            Sandbox sandbox,
            BuildSettings settings,
            Bytecode bytecode,
            Consumer<String> progress,
            ServerSettings server) {
        this.sandbox = sandbox;
        this.settings = settings;
        this.bytecode = bytecode;
        this.progress = progress;
        this.server = server;
        this.origin = server.origin().orElseThrow();
        this.python = sandbox.pythons().get(0);
    }

    /** Resolves the packages afresh. */
    Inspection inspect() {
        Map<String, byte[]> relay = relay();
        Packages packages = install(Optional.empty());
        return new Inspection(
                packages.lock(), list(root(relay, packages.files())).path("tools"));
    }

    Artifact build(SourcePackage source) {
        Policy policy = ApiProject.admit(source);
        if (!source.paths().contains(ApiProject.LOCK)) {
            throw refusal("lock_invalid", ApiProject.LOCK, "the file is missing; wrap the server again");
        }
        Map<String, byte[]> relay = relay();
        Packages packages = ApiProject.inFile(
                ApiProject.LOCK, () -> install(Optional.of(ApiProject.read(source.file(ApiProject.LOCK)))));
        Map<String, byte[]> files = root(relay, packages.files());
        JsonNode listing = list(files);
        Set<String> offered = listing.path("tools")
                .valueStream()
                .map(tool -> tool.path("name").asText())
                .collect(toSet());
        policy.contract().actions().stream()
                .filter(action ->
                        !offered.contains(action.operation().orElseThrow().tool()))
                .findFirst()
                .ifPresent(action -> {
                    throw refusal(
                            "tool_missing",
                            ApiProject.fileOf(action.id()),
                            "the server does not have this tool with these settings; wrap it again");
                });
        Map<String, byte[]> compiled = compile(listing.path("imported"), packages.files());
        if (!compiled.isEmpty()) {
            compiled.putAll(packages.files());
            files = root(relay, compiled);
        }
        files.put(Layout.SOURCE_PACKAGE, source.bytes());
        files.put(
                Layout.BUILD_INFO,
                new BuildInfo(python, sandbox.platform(), source.digest(), packages.dependencies()).toBytes());
        ArtifactBuilder.requireWithinBound(files);
        return Artifact.of(files);
    }

    private Packages install(Optional<JsonNode> locked) {
        if (origin.registry().equals("pypi")) {
            Requirement wanted = Requirement.parse(origin.name() + "==" + origin.version())
                    .orElseThrow(() -> refusal(
                            "server_invalid", SourcePackage.ROUTES, "server.source is not a package with its version"));
            Dependencies.Installed installed = new Dependencies(settings.uv(), false, sandbox.platform(), progress)
                    .install(
                            List.of(wanted),
                            python,
                            locked.map(json -> Lock.parse(json.path("pypi")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(joining("\n"))
                                    .getBytes(UTF_8))),
                            PackageArchive.MAX_BYTES);
            return new Packages(
                    StrictJson.object()
                            .set(
                                    "pypi",
                                    StrictJson.strings(
                                            new String(installed.lock().bytes(), UTF_8)
                                                    .lines()
                                                    .toList())),
                    installed.lock().dependencies(),
                    installed.files());
        }
        Npm npm = new Npm(settings.npm(), settings.uv(), sandbox.platform());
        progress.accept("Fetching the packages from npm");
        NpmLock lock = locked.map(json -> NpmLock.fromJson(json.path("npm")))
                .orElseGet(() -> npm.resolve(origin.name(), origin.version()));
        if (lock.entries().stream()
                .noneMatch(entry -> entry.path().equals("node_modules/" + origin.name())
                        && entry.name().equals(origin.name())
                        && entry.version().equals(origin.version()))) {
            throw refusal(
                    "lock_mismatch",
                    ApiProject.LOCK,
                    "it does not lock " + server.source() + "; give the whole version, and wrap the server again");
        }
        return new Packages(StrictJson.object().set("npm", lock.toJson()), lock.dependencies(), npm.install(lock));
    }

    private Map<String, byte[]> relay() {
        ObjectNode start = StrictJson.object()
                .put("registry", origin.registry())
                .put("package", origin.name())
                .set("args", StrictJson.strings(server.args()));
        server.env().forEach(start.putObject("env")::put);
        server.secrets().forEach(name -> start.withObjectProperty("env").put(name, RelayFiles.PLACEHOLDER));
        return RelayFiles.of(server.hosts(), server.credential().stream().toList(), Optional.of(start));
    }

    private static Map<String, byte[]> root(Map<String, byte[]> relay, Map<String, byte[]> packages) {
        Map<String, byte[]> files = new HashMap<>(relay);
        files.put(PackageArchive.PATH, PackageArchive.write(packages));
        ArtifactBuilder.requireWithinBound(files);
        return files;
    }

    private JsonNode list(Map<String, byte[]> root) {
        progress.accept("Listing the server's tools");
        try (Workload workload = sandbox.prepare(WorkloadSpec.forBuild(server.id(), python, RootArchive.write(root)))) {
            JsonNode listing =
                    StrictJson.parseRequest(new Bridge(workload, new BridgeErrors(List.of()), LISTING_DEADLINE)
                            .run(List.of("list"), ApiProject.MAX_DETAILS));
            if (listing.has("fault")) {
                String errors = listing.path("errors")
                        .valueStream()
                        .map(JsonNode::asText)
                        .collect(joining(" | "));
                throw refusal(
                        "server_failed",
                        SourcePackage.ROUTES,
                        "the MCP server "
                                + Unicode.excerpt(listing.path("fault").asText(), 300)
                                + ". It may need --env, --secret or --arg. Its standard error ended with: "
                                + Unicode.excerpt(errors.substring(Math.max(0, errors.length() - 1_000)), 1_000));
            }
            return listing;
        } catch (MalformedJsonException e) {
            throw refusal(
                    "server_failed",
                    SourcePackage.ROUTES,
                    "the MCP server's list of tools cannot be read: " + e.getMessage());
        }
    }

    /** The bytecode of the modules that the server imports as it starts. */
    private Map<String, byte[]> compile(JsonNode imported, Map<String, byte[]> packages) {
        Map<String, byte[]> sources = new HashMap<>();
        long bytes = 0;
        for (String path : imported.valueStream()
                .map(JsonNode::asText)
                .filter(name -> name.endsWith(".py") && packages.containsKey(name))
                .toList()) {
            byte[] source = requireNonNull(packages.get(path));
            bytes += source.length;
            if (bytes <= MAX_COMPILED_BYTES) {
                sources.put(Layout.PACKAGES + "/" + path, source);
            }
        }
        Map<String, byte[]> compiled = new HashMap<>();
        if (!sources.isEmpty()) {
            progress.accept("Compiling the server's modules");
            bytecode.compile(sources, python)
                    .forEach((path, code) -> compiled.put(path.substring(Layout.PACKAGES.length() + 1), code));
        }
        return compiled;
    }

    private static RejectedException refusal(String code, String file, String fault) {
        return new RejectedException(new Finding(code, file, fault));
    }
}

package dev.postern.builder;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.builder.dependency.Dependencies;
import dev.postern.builder.dependency.DependenciesUnavailableException;
import dev.postern.builder.dependency.Lock;
import dev.postern.builder.pack.Packs;
import dev.postern.sandbox.Sandbox;
import dev.postern.sandbox.Workload;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.Policy;
import dev.postern.spec.admission.ServerSettings;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.artifact.Submission;
import dev.postern.spec.catalog.Catalog;
import dev.postern.spec.catalog.LanguagePack;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.manifest.RoutesFile;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.source.SourceSurvey;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Builds and admits an Assistant. Its code and its dependencies' run only in the sandbox, where they can change no file;
 * the one thing taken from that run is the contract, which is checked again here. The same source, lock, pack, SDK,
 * Python release and platform give the same digest. Thread-safe.
 *
 * <p>A mistake in the project is a {@link RejectedException}. A fault of the machine is a {@link
 * SandboxUnavailableException} or a {@link DependenciesUnavailableException}.
 */
public final class ArtifactBuilder {
    private static final Duration STEP_DEADLINE = Duration.ofSeconds(20);

    private final Sandbox sandbox;
    private final BuildSettings settings;
    private final Packs packs;
    private final Bytecode bytecode;
    private final Duration stepDeadline;
    private final Consumer<String> progress;

    public ArtifactBuilder(Sandbox sandbox, BuildSettings settings, Packs packs) {
        this(sandbox, settings, packs, STEP_DEADLINE, step -> {});
    }

    ArtifactBuilder(
            Sandbox sandbox, BuildSettings settings, Packs packs, Duration stepDeadline, Consumer<String> progress) {
        this(sandbox, settings, packs, new Bytecode(sandbox), stepDeadline, progress);
    }

    private ArtifactBuilder(
            Sandbox sandbox,
            BuildSettings settings,
            Packs packs,
            Bytecode bytecode,
            Duration stepDeadline,
            Consumer<String> progress) {
        this.sandbox = sandbox;
        this.bytecode = bytecode;
        this.settings = settings;
        this.packs = packs;
        this.stepDeadline = stepDeadline;
        this.progress = progress;
    }

    /** A builder that names each step as it begins, in words that are safe to print. */
    public ArtifactBuilder withProgress(Consumer<String> listener) {
        return new ArtifactBuilder(sandbox, settings, packs, bytecode, stepDeadline, listener);
    }

    /** Resolves the dependencies afresh and makes the language pack. */
    public Built build(SourcePackage source) {
        if (source.isImported()) {
            return new Built(
                    ApiProject.localServer(source)
                            .map(server -> builderOf(server).build(source))
                            .orElseGet(() -> ApiProject.build(source)),
                    List.of());
        }
        Draft draft = draft(source, Optional.empty());
        progress.accept("Making the language pack");
        Packs.Made pack = packs.make(source, draft.catalog());
        return new Built(finish(draft, pack.bytes()), pack.warnings());
    }

    /** Builds a project's files, by their paths within it. A refusal holds every fault that can be found. */
    public Built buildFolder(Map<String, byte[]> project) {
        try {
            return build(SourcePackage.of(project));
        } catch (RejectedException refusal) {
            SourceSurvey survey = SourceSurvey.of(project);
            throw survey.isImported() ? refusal : new RejectedException(diagnose(survey, refusal));
        }
    }

    /** Locks a local MCP server's packages and lists its tools, so that a project can be written for it. */
    public ServerBuilder.Inspection inspect(ServerSettings server) {
        return builderOf(server).inspect();
    }

    private ServerBuilder builderOf(ServerSettings server) {
        return new ServerBuilder(sandbox, settings, bytecode, progress, server);
    }

    /** Builds a snapshot again from its source, lock and pack, and requires the same contract. */
    public Built rebuild(Submission submission) {
        if (submission.source().isImported()) {
            return build(submission.source());
        }
        Draft draft = draft(submission.source(), Optional.of(Lock.parse(submission.lock())));
        if (!Arrays.equals(draft.files().get(Layout.CONTRACT), submission.contract())) {
            throw new RejectedException(new Finding(
                    "contract_mismatch",
                    "shimpz.contract.json",
                    "the source gives another contract here than the snapshot holds; stage the Assistant again,"
                            + " and keep its types the same on every import"));
        }
        return new Built(finish(draft, submission.pack()), List.of());
    }

    /** Every fault of a project that was refused, as far as they are independent, with those of the refusal. */
    public List<Finding> diagnose(SourceSurvey survey, RejectedException refusal) {
        progress.accept("Looking for further faults");
        return new Diagnosis(this, survey, refusal).run(sandbox.pythons(), dependencies(false));
    }

    /** Everything but the pack, which is added only after the project's code has run for the last time. */
    private record Draft(Map<String, byte[]> files, String python, Catalog catalog) {}

    private Artifact finish(Draft draft, byte[] pack) {
        LanguagePack.verify(pack, draft.catalog());
        draft.files().put(Layout.PACK, pack);
        requireWithinBound(draft.files());
        return Artifact.of(bytecode.addTo(draft.files(), draft.python()));
    }

    private Draft draft(SourcePackage source, Optional<Lock> lock) {
        String id = ManifestParser.parse(source.manifest()).id();
        Pyproject pyproject = Pyproject.parse(source.file(SourcePackage.PYPROJECT));
        String python = pyproject.choosePython(sandbox.pythons());

        BridgeErrors errors = new BridgeErrors(source.paths());
        Map<String, byte[]> project = source.paths().stream().collect(toMap(path -> path, source::file));

        // Our own SDK parses the source with no dependency present, so nobody's code has a say in the texts.
        progress.accept("Reading the source");
        JsonNode extracted = StrictJson.parse(run("catalog", id, python, errors, root(project, Sdk.files())));
        Catalog catalog =
                Catalog.parse(Members.of(extracted, "messages", "summary").any("messages"));

        Dependencies.Installed installed =
                dependencies(settings.publishedSdk()).install(pyproject.requirements(), python, lock);
        Map<String, byte[]> packages = new HashMap<>(installed.files());
        if (!settings.publishedSdk()) {
            packages.putAll(Sdk.files());
        }
        Map<String, byte[]> files = root(project, packages);

        progress.accept("Loading the Actions");
        byte[] contract = run("contract", id, python, errors, files);
        if (!Policy.admit(source.manifest(), contract, Optional.ofNullable(project.get(SourcePackage.ROUTES)))
                .contract()
                .catalog()
                .digest()
                .equals(catalog.digest())) {
            throw new RejectedException(
                    new Finding(
                            "catalog_mismatch",
                            BridgeErrors.SOMEWHERE,
                            "the contract's messages are not those written in the source; remove code that alters shimpz on import"));
        }

        BuildInfo info = new BuildInfo(
                python, sandbox.platform(), source.digest(), installed.lock().dependencies());
        if (project.containsKey(SourcePackage.ROUTES) && RoutesFile.usesRelay(source.file(SourcePackage.ROUTES))) {
            Manifest manifest = ManifestParser.parse(source.manifest());
            files.putAll(RelayFiles.of(manifest.allowedHosts(), manifest.storedInputs(), Optional.empty()));
        }
        files.put(Layout.CONTRACT, contract);
        files.put(Layout.LOCK, installed.lock().bytes());
        files.put(Layout.SOURCE_PACKAGE, source.bytes());
        files.put(Layout.BUILD_INFO, info.toBytes());
        files.put(Layout.LAUNCHER, Sdk.launcher());
        files.put(Layout.CONTAINERFILE, Sdk.containerfile(python));

        if (!settings.publishedSdk()) {
            files.put(Layout.TEMPLATE, Sdk.template());
        }
        return new Draft(files, python, catalog);
    }

    private Dependencies dependencies(boolean publishedSdk) {
        return new Dependencies(settings.uv(), publishedSdk, sandbox.platform(), progress);
    }

    static Map<String, byte[]> root(Map<String, byte[]> project, Map<String, byte[]> packages) {
        Map<String, byte[]> files = new HashMap<>();
        packages.forEach((path, content) -> files.put(Layout.SITE_PACKAGES + "/" + path, content));
        project.keySet().stream()
                .filter(path -> !path.startsWith("tests/"))
                .forEach(path -> files.put(Layout.PROJECT + "/" + path, project.get(path)));
        return files;
    }

    byte[] run(String command, String id, String python, BridgeErrors errors, Map<String, byte[]> files) {
        requireWithinBound(files);
        byte[] archive = RootArchive.write(bytecode.addSdksTo(files, python));
        try (Workload workload = sandbox.prepare(WorkloadSpec.forBuild(id, python, archive))) {
            return new Bridge(workload, errors, stepDeadline).run(command);
        }
    }

    static void requireWithinBound(Map<String, byte[]> files) {
        if (RootArchive.size(files) > Artifact.MAX_BYTES) {
            throw new RejectedException(new Finding(
                    "artifact_too_large",
                    ".",
                    "the artifact would be larger than " + (Artifact.MAX_BYTES >> 20)
                            + " MiB, counting the source twice; use smaller dependencies, or remove files from lib/"));
        }
    }
}

package dev.postern.builder.dependency;

import static dev.postern.spec.source.SourcePackage.PYPROJECT;
import static java.util.stream.Collectors.joining;

import dev.postern.spec.artifact.BuildInfo.Dependency;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Turns requirements into a lock and files, without running any of them. With nothing to fetch, uv is not started. */
public final class Dependencies {
    public static final String SDK = "shimpz";
    public static final String SDK_VERSION = "0.7.2";

    private static final String MISMATCH = "the lock is not a resolution of pyproject.toml here; stage the Assistant"
            + " again, with this Space's Python version, index and postern.builds.sdk";

    private final UvSettings settings;
    private final boolean publishedSdk;
    private final String platform;
    private final Consumer<String> progress;

    public Dependencies(UvSettings settings, boolean publishedSdk, String platform, Consumer<String> progress) {
        this.settings = settings;
        this.publishedSdk = publishedSdk;
        this.platform = platform;
        this.progress = progress;
    }

    /** {@code files} are keyed by their path below site-packages. */
    public record Installed(Lock lock, Map<String, byte[]> files) {}

    /**
     * Resolves the requirements and unpacks their wheels.
     *
     * @param submitted a lock to install from, which must hold exactly the packages that the requirements need
     * @throws RejectedException for a mistake in the project or a package
     * @throws DependenciesUnavailableException for a fault of uv or the index
     */
    public Installed install(List<Requirement> requirements, String python, Optional<Lock> submitted) {
        return install(requirements, python, submitted, InstalledFiles.MAX_BYTES);
    }

    /** The same, for files of up to {@code maxBytes} in all. */
    public Installed install(List<Requirement> requirements, String python, Optional<Lock> submitted, int maxBytes) {
        String wanted = requirements.stream()
                .filter(requirement -> !requirement.name().equals(SDK))
                .map(Requirement::line)
                .collect(joining("", publishedSdk ? SDK + "==" + SDK_VERSION + "\n" : "", ""));
        if (wanted.isEmpty()) {
            return new Installed(agreed(Lock.EMPTY, submitted), Map.of());
        }
        try (Scratch scratch = new Scratch(settings.cacheDirectory())) {
            Uv uv = new Uv(settings, scratch, python, platform);
            progress.accept("Resolving dependencies for Python " + python);
            Lock lock = agreed(resolve(uv, scratch, wanted, python, submitted), submitted);
            InstalledFiles installed = new InstalledFiles(maxBytes);
            for (Lock.Pin pin : lock.pins()) {
                progress.accept("Fetching " + pin.exact());
                unpack(uv, scratch, pin, installed);
            }
            return new Installed(lock, installed.files());
        } catch (IOException e) {
            throw new DependenciesUnavailableException(
                    "uv's files could not be written or read; check postern.builds.cache-dir: " + e);
        }
    }

    private Lock resolve(Uv uv, Scratch scratch, String wanted, String python, Optional<Lock> submitted)
            throws IOException {
        Files.writeString(scratch.resolve("wanted.txt"), wanted);
        Files.write(
                scratch.resolve("pinned.txt"),
                submitted.orElse(Lock.EMPTY).pins().stream()
                        .map(Lock.Pin::exact)
                        .toList());
        List<String> arguments = new ArrayList<>(List.of("compile", "wanted.txt", "--constraints", "pinned.txt"));
        arguments.addAll(List.of("--output-file", "lock.txt", "--generate-hashes", "--no-header", "--no-annotate"));
        if (!publishedSdk) {
            // A package may need the SDK too, and ours answers for it.
            Files.writeString(scratch.resolve("supplied.txt"), SDK);
            arguments.addAll(List.of("--excludes", "supplied.txt"));
        }
        Optional<UvFailure> failure = uv.pip(arguments.toArray(String[]::new));
        if (failure.isPresent()) {
            throw submitted.isPresent()
                    ? failure.get().blame("lock_mismatch", Lock.FILE, MISMATCH)
                    : failure.get()
                            .blame(
                                    "dependency_unsatisfiable",
                                    PYPROJECT,
                                    "the index has no set of wheels for Python " + python + " on " + platform
                                            + " that meets project.dependencies");
        }
        return Lock.parse(Files.readAllBytes(scratch.resolve("lock.txt")));
    }

    /** The submitted hashes are the ones that count, so a file that the index has since replaced is refused. */
    private static Lock agreed(Lock resolved, Optional<Lock> submitted) {
        Lock lock = submitted.orElse(resolved);
        Optional<String> odd = Stream.concat(resolved.dependencies().stream(), lock.dependencies().stream())
                .filter(each -> !resolved.dependencies().contains(each)
                        || !lock.dependencies().contains(each))
                .map(Dependency::name)
                .findFirst();
        if (odd.isPresent()) {
            throw new RejectedException(
                    new Finding("lock_mismatch", Lock.FILE, odd.get() + " is missing or not needed: " + MISMATCH));
        }
        return lock;
    }

    /** Each package gets a directory of its own, so that none can overwrite another unnoticed. */
    private static void unpack(Uv uv, Scratch scratch, Lock.Pin pin, InstalledFiles installed) throws IOException {
        String target = "packages/" + pin.dependency().name();
        Files.writeString(scratch.resolve("one.txt"), pin.text());
        Optional<UvFailure> failure =
                uv.pip("install", "--requirements", "one.txt", "--require-hashes", "--no-deps", "--target", target);
        if (failure.filter(UvFailure::isHashMismatch).isPresent()) {
            throw new RejectedException(new Finding(
                    "dependency_hash",
                    Lock.FILE,
                    "the wheel of " + pin.exact() + " does not have a hash that the lock lists;"
                            + " find out why it changed before you build again"));
        }
        if (failure.isPresent()) {
            throw failure.get().blame("dependency_invalid", PYPROJECT, pin.exact() + " could not be unpacked");
        }
        installed.add(pin.dependency().name(), scratch.resolve(target));
    }
}

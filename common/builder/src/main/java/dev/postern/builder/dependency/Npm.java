package dev.postern.builder.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.artifact.PackageArchive;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Has npm resolve and download packages. It installs none, so no script of a package ever runs. */
public record Npm(NpmSettings settings, UvSettings shared, String platform) {
    private static final String MISSING =
            "this Assistant comes from npm, and npm did not start; `./postern assistant wrap` installs it, or name it in postern.builds.npm";

    /** For an author's machine only: a package may name a dependency by any address, which npm would then fetch. */
    public NpmLock resolve(String name, String version) {
        try (Scratch scratch = new Scratch(shared.cacheDirectory())) {
            Files.write(
                    scratch.resolve("package.json"),
                    StrictJson.write(StrictJson.object()
                            .set("dependencies", StrictJson.object().put(name, version))));
            run(scratch, List.of("install", "--package-lock-only", "--git=false"));
            return NpmLock.ofResolved(
                    StrictJson.parse(Files.readAllBytes(scratch.resolve("package-lock.json"))), platform);
        } catch (MalformedJsonException e) {
            throw refusal("dependency_invalid", "the lock cannot be made: " + e.getMessage());
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** The packages' files by their path, each package checked against its hash. */
    public Map<String, byte[]> install(NpmLock lock) {
        try (Scratch scratch = new Scratch(shared.cacheDirectory())) {
            Path downloads = Files.createDirectory(scratch.resolve("downloads"));
            run(
                    scratch,
                    Stream.concat(
                                    Stream.of("pack", "--pack-destination", downloads.toString()),
                                    lock.entries().stream()
                                            .map(NpmLock.Entry::exact)
                                            .distinct())
                            .toList());
            Map<String, Path> byHash = new HashMap<>();
            try (Stream<Path> files = Files.list(downloads)) {
                for (Path file : files.toList()) {
                    byHash.put(
                            "sha512-"
                                    + Base64.getEncoder()
                                            .encodeToString(MessageDigest.getInstance("SHA-512")
                                                    .digest(Files.readAllBytes(file))),
                            file);
                }
            }
            InstalledFiles installed = new InstalledFiles(PackageArchive.MAX_BYTES);
            for (NpmLock.Entry entry : lock.entries()) {
                unpack(
                        entry,
                        Optional.ofNullable(byHash.get(entry.integrity()))
                                .orElseThrow(
                                        () -> refusal(
                                                "dependency_hash",
                                                entry.exact()
                                                        + " does not have the hash that the lock lists; find out why it changed before you wrap it again")),
                        installed);
            }
            return installed.files();
        } catch (IOException | NoSuchAlgorithmException e) {
            throw unwritable(e);
        }
    }

    private static void unpack(NpmLock.Entry entry, Path archive, InstalledFiles installed) {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)), UTF_8.name())) {
            for (TarArchiveEntry file = tar.getNextEntry(); file != null; file = tar.getNextEntry()) {
                if (file.isFile() && !file.isLink() && !file.isSymbolicLink() && !file.isSparse()) {
                    installed.add(
                            entry.name(),
                            entry.path() + "/" + file.getName().replaceFirst("^[^/]*/(\\./)*", ""),
                            file.getSize(),
                            tar);
                }
            }
        } catch (IOException e) {
            throw refusal("dependency_invalid", entry.exact() + " could not be unpacked");
        }
    }

    private void run(Scratch scratch, List<String> arguments) throws IOException {
        Optional<Path> program = settings.program().filter(Files::exists);
        List<String> command =
                new ArrayList<>(List.of(program.map(Path::toString).orElse("npm")));
        command.addAll(arguments);
        // With a prefix, npm reads no project from a directory above.
        command.addAll(List.of(
                "--prefix",
                scratch.resolve("").toString(),
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--no-update-notifier",
                "--loglevel=error"));
        Map<String, String> environment = new HashMap<>(Map.of(
                "NODE_EXTRA_CA_CERTS",
                shared.caFile()
                        .orElse(Path.of("/etc/ssl/certs/ca-certificates.crt"))
                        .toAbsolutePath()
                        .toString()));
        program.ifPresent(
                npm -> environment.put("PATH", npm.toAbsolutePath().getParent() + ":" + System.getenv("PATH")));
        settings.registry().ifPresent(registry -> environment.put("npm_config_registry", registry.reveal()));
        shared.proxy().ifPresent(proxy -> environment.put("npm_config_https_proxy", proxy.reveal()));
        new PackageManager(scratch, MISSING).run(command, environment).ifPresent(output -> {
            String said = " It said: " + new UvFailure(output).shown();
            throw output.matches("(?s).*code (E404|ETARGET|ERESOLVE|ENOGIT).*")
                    ? refusal(
                            "dependency_unsatisfiable",
                            "npm cannot get this package and all that it needs from the registry." + said)
                    : new DependenciesUnavailableException(
                            "npm could not fetch the packages; check postern.builds.npm-registry, ca-file and proxy."
                                    + said);
        });
    }

    private static RejectedException refusal(String code, String fault) {
        return new RejectedException(new Finding(code, ApiProject.LOCK, fault));
    }

    private static DependenciesUnavailableException unwritable(Exception e) {
        return new DependenciesUnavailableException(
                "npm's files could not be written or read; check postern.builds.cache-dir: " + e);
    }
}

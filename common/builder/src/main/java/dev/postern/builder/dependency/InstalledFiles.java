package dev.postern.builder.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gathers what uv unpacked, one package at a time, leaving out whatever would differ between two machines. */
final class InstalledFiles {
    static final int MAX_BYTES = Artifact.MAX_BYTES;
    private static final int MAX_FILES = 20_000;

    /** Console scripts name the host's interpreter, and headers are filed under its version. */
    private static final Pattern LEFT_OUT = Pattern.compile("\\.lock|(bin|include)/.*|(.*/)?__pycache__/.*"
            + "|[^/]+\\.dist-info/(INSTALLER|REQUESTED|direct_url\\.json|uv_\\w+\\.json)");

    private static final Pattern RECORD = Pattern.compile("[^/]+\\.dist-info/RECORD");
    private static final Pattern SDK = Pattern.compile("(?i)shimpz([./].*|-\\d.*)?");
    private static final Pattern PORTABLE = Pattern.compile("[ !#-~]{1,400}");

    private final NavigableMap<String, byte[]> files = new TreeMap<>();
    private final int maxBytes;
    private long bytes;

    InstalledFiles(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** By their path below site-packages. */
    Map<String, byte[]> files() {
        return files;
    }

    void add(String name, Path directory) throws IOException {
        TreeSet<String> own = new TreeSet<>();
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Iterator<Path> each = paths.iterator(); each.hasNext(); ) {
                Path file = each.next();
                String path = directory.relativize(file).toString();
                if (Files.isDirectory(file, NOFOLLOW_LINKS)
                        || LEFT_OUT.matcher(path).matches()) {
                    continue;
                }
                if (!Files.isRegularFile(file, NOFOLLOW_LINKS)
                        || !PORTABLE.matcher(path).matches()) {
                    throw refusal("dependency_invalid", name + " has a link, or a file whose name is not plain ASCII");
                }
                if (SDK.matcher(path).matches() && !name.equals(Dependencies.SDK)) {
                    throw refusal("dependency_conflict", name + " has files that would replace the SDK");
                }
                reserve(Files.size(file));
                put(name, path, Files.readAllBytes(file));
                own.add(path);
            }
        }
        // uv's list holds the hashes of the scripts that were left out.
        byte[] record = own.stream()
                .map(path -> '"' + path + "\",,\n")
                .collect(joining())
                .getBytes(UTF_8);
        own.stream().filter(RECORD.asMatchPredicate()).forEach(path -> files.put(path, record));
    }

    /** One file of an npm package. Those with unusual names are tests' data in practice, and are left out. */
    void add(String name, String path, long size, InputStream content) throws IOException {
        if (PORTABLE.matcher(path).matches()
                && Stream.of(path.split("/", -1))
                        .noneMatch(segment -> segment.matches("\\.{0,2}") || segment.length() > 255)) {
            reserve(size);
            files.remove(path);
            put(name, path, content.readAllBytes());
        }
    }

    private void reserve(long size) {
        bytes += size;
        if (bytes > maxBytes || files.size() >= MAX_FILES) {
            throw tooLarge(maxBytes);
        }
    }

    static RejectedException tooLarge(int maxBytes) {
        return new RejectedException(new Finding(
                "dependency_too_large",
                SourcePackage.PYPROJECT,
                "the dependencies unpack to more than " + (maxBytes >> 20) + " MiB or " + MAX_FILES
                        + " files; use fewer or smaller packages"));
    }

    /** Packages of one namespace often bring the same {@code __init__.py}. */
    private void put(String name, String path, byte[] content) {
        byte[] earlier = files.put(path, content);
        String below = files.ceilingKey(path + "/");
        boolean clashes = (earlier != null && !Arrays.equals(earlier, content))
                || (below != null && below.startsWith(path + "/"));
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            clashes |= files.containsKey(path.substring(0, slash));
        }
        if (clashes) {
            throw refusal("dependency_conflict", name + " and another package both install " + path);
        }
    }

    private static RejectedException refusal(String code, String fault) {
        return new RejectedException(
                new Finding(code, SourcePackage.PYPROJECT, fault + "; use another version, or do without it"));
    }
}

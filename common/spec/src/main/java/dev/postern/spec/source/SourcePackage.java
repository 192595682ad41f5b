package dev.postern.spec.source;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * An Assistant's source in canonical form: the same files give the same bytes on every machine. Only paths, sizes and
 * the icon have been checked; the manifest and the code have not. Every refusal is a {@link RejectedException}.
 */
public final class SourcePackage {
    /** A tar file of a project's folder, which may not make a package. */
    public static final String FOLDER_MEDIA_TYPE = "application/vnd.postern.folder+tar";

    public static final String MEDIA_TYPE = "application/vnd.shimpz.source.v1+tar";
    public static final int MAX_BYTES = 32 << 20;
    public static final String MANIFEST = "shimpz.toml";
    public static final String ROUTES = "postern.toml";
    public static final String PYPROJECT = "pyproject.toml";
    public static final String ICON = "icon.png";

    private final SortedMap<String, byte[]> files = new TreeMap<>();
    private final byte[] archive;
    private final List<String> leftOut;

    SourcePackage(List<SourceFile> candidates, List<String> leftOut) {
        SourceRules.check(candidates);
        candidates.stream()
                .filter(file -> file.path().equals(ICON))
                .forEach(icon -> Icon.check(icon.content().get()));
        requireWithinBound(candidates.stream().mapToLong(SourceFile::size).sum());
        candidates.forEach(file -> files.put(file.path(), file.content().get()));
        this.archive = Ustar.write(
                files.entrySet().stream()
                        .map(file -> Ustar.Entry.file(file.getKey(), 0644, file.getValue()))
                        .toList(),
                0755);
        requireWithinBound(archive.length);
        this.leftOut = List.copyOf(leftOut);
    }

    /** Packages a project directory. What it leaves out is in {@link #warnings}. */
    public static SourcePackage collect(Path project) {
        SourceTree tree = new SourceTree(project);
        return new SourcePackage(tree.files(), tree.leftOut());
    }

    /** As {@link #collect}, for a project's files by their paths within it. */
    public static SourcePackage of(Map<String, byte[]> project) {
        return new SourcePackage(listed(project), List.of());
    }

    static List<SourceFile> listed(Map<String, byte[]> project) {
        return project.entrySet().stream()
                .filter(file -> SourceTree.wouldList(file.getKey()))
                .map(file -> new SourceFile(file.getKey(), true, file.getValue().length, file::getValue))
                .toList();
    }

    /** Reads a package that someone else made, and accepts only the bytes that {@link #collect} would have given. */
    public static SourcePackage read(byte[] archive) {
        requireWithinBound(archive.length);
        List<Ustar.Entry> entries;
        try {
            entries = Ustar.read(archive);
        } catch (InvalidValueException e) {
            throw notCanonical("this is not a whole, uncompressed ustar archive");
        }
        SourcePackage rebuilt = new SourcePackage(
                entries.stream()
                        .filter(entry -> entry.type() != Ustar.DIRECTORY)
                        .map(SourceFile::of)
                        .toList(),
                List.of());
        if (!Arrays.equals(rebuilt.archive, archive)) {
            throw notCanonical("the archive's order, owners, times or padding are not canonical");
        }
        return rebuilt;
    }

    public byte[] bytes() {
        return archive.clone();
    }

    public Digest digest() {
        return Digest.of(archive);
    }

    /** Every file's path, sorted. */
    public List<String> paths() {
        return List.copyOf(files.keySet());
    }

    /** The content of one of {@link #paths}. */
    public byte[] file(String path) {
        byte[] content = files.get(path);
        if (content == null) {
            throw new IllegalArgumentException("the package has no such file");
        }
        return content.clone();
    }

    /** Whether it describes an API, and has no code. */
    public boolean isImported() {
        return SourceRules.isImported(paths());
    }

    public byte[] manifest() {
        return file(MANIFEST);
    }

    /** Sentences for the author, safe to print. */
    public List<String> warnings() {
        return leftOut.isEmpty() ? List.of() : List.of("left out of the package: " + String.join(", ", leftOut));
    }

    static void requireWithinBound(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new RejectedException(new Finding(
                    "package_too_large", ".", "the package is larger than 32 MiB; remove files from lib/ or tests/"));
        }
    }

    private static RejectedException notCanonical(String fault) {
        return new RejectedException(new Finding(
                "invalid_package", ".", fault + "; let `postern assistant install` make the source package"));
    }
}

package dev.postern.spec.artifact;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A wrapped server's packages, compressed, since they are often larger than an artifact may be. */
public final class PackageArchive {
    public static final String PATH = Layout.PACKAGES + ".zip";
    public static final int MAX_BYTES = 192 << 20;
    public static final int MAX_FILES = 30_000;

    /** Takes each file by its path below the root. */
    @FunctionalInterface
    public interface Reader {
        void accept(String path, byte[] content) throws IOException;
    }

    private PackageArchive() {}

    /** {@code files} are keyed by their path below {@link Layout#PACKAGES}. */
    public static byte[] write(Map<String, byte[]> files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The archive is the builder's own, and was checked against the artifact's digest. */
    public static void read(byte[] archive, Reader reader) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                reader.accept(Layout.PACKAGES + "/" + entry.getName(), zip.readAllBytes());
            }
        }
    }
}

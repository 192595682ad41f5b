package dev.postern.spec.artifact;

import dev.postern.spec.json.StrictJson;
import dev.postern.spec.source.Ustar;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.InvalidValueException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A built Assistant whose bytes are known to match its digest. See {@link Layout} for what it holds. */
public final class Artifact {
    /** Services hold a whole archive in memory, several times over while it is on its way. */
    public static final int MAX_BYTES = 96 << 20;

    private final byte[] archive;
    private final Digest digest;
    private final byte[] manifest;
    private final byte[] contract;
    private final byte[] pack;
    private final Optional<byte[]> routes;
    private final BuildInfo buildInfo;

    private Artifact(byte[] archive, Digest digest) {
        List<Ustar.Entry> entries = RootArchive.read(archive, digest);
        this.archive = archive;
        this.digest = digest;
        this.buildInfo = BuildInfo.fromJson(StrictJson.parse(find(entries, Layout.BUILD_INFO)));
        boolean python = entries.stream().noneMatch(entry -> entry.path().equals(PackageArchive.PATH))
                && !buildInfo.python().isEmpty();
        this.manifest = python ? find(entries, Layout.MANIFEST) : new byte[0];
        this.contract = python ? find(entries, Layout.CONTRACT) : new byte[0];
        this.pack = python ? find(entries, Layout.PACK) : new byte[0];
        this.routes = entries.stream()
                .filter(entry -> entry.path().equals(Layout.ROUTES))
                .findFirst()
                .map(Ustar.Entry::content);
    }

    /** Throws {@link DigestMismatchException} if any byte differs from what {@code expected} names. */
    public static Artifact open(byte[] archive, Digest expected) {
        return new Artifact(archive.clone(), expected);
    }

    /** Archives files given by their path below the root. */
    public static Artifact of(Map<String, byte[]> files) {
        byte[] archive = RootArchive.write(files);
        return new Artifact(archive, Digest.of(archive));
    }

    public byte[] bytes() {
        return archive.clone();
    }

    public Digest digest() {
        return digest;
    }

    public byte[] source() {
        return find(Ustar.read(archive), Layout.SOURCE_PACKAGE);
    }

    public byte[] manifest() {
        return manifest.clone();
    }

    public byte[] contract() {
        return contract.clone();
    }

    /** Its {@code postern.toml}, if it has one. */
    public Optional<byte[]> routes() {
        return routes.map(byte[]::clone);
    }

    public byte[] pack() {
        return pack.clone();
    }

    public BuildInfo buildInfo() {
        return buildInfo;
    }

    /** The minor version it was built with and must run on, such as {@code 3.11}. It is empty for an imported Assistant, which has only its source. */
    public String python() {
        return buildInfo.python();
    }

    private static byte[] find(List<Ustar.Entry> entries, String path) {
        return entries.stream()
                .filter(entry -> entry.path().equals(path))
                .findFirst()
                .orElseThrow(() -> new InvalidValueException("an artifact holds " + path))
                .content();
    }
}

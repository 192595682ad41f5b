package dev.postern.e2e.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.chain.ChainKey;
import dev.postern.chain.Link;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.local.Installation;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.artifact.RootArchive;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.ResolvedStoredInput;
import dev.postern.spec.catalog.Catalog;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.value.Secret;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

/** Well-formed input, from which the fuzzer sets out. */
final class Samples {
    static final byte[] MANIFEST_FILE = file("examples/github/shimpz.toml");
    static final Manifest MANIFEST = ManifestParser.parse(MANIFEST_FILE);
    static final byte[] CONTRACT_FILE = file("e2e/src/test/resources/fuzz/github.contract.json");
    static final Contract CONTRACT = Contract.parse(CONTRACT_FILE, MANIFEST);
    static final HeldValues HELD = new HeldValues(
            ResolvedStoredInput.all(MANIFEST.storedInputs(), Map.of("github-token", new Secret("held/é value"))));

    private Samples() {}

    static byte[] file(String path) {
        return Unchecked.get(
                () -> Files.readAllBytes(Installation.current().root().resolve(path)));
    }

    /** JSON written with single quotes. */
    static byte[] json(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    static byte[] icon() {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        Unchecked.get(() -> ImageIO.write(new BufferedImage(1024, 1024, BufferedImage.TYPE_BYTE_BINARY), "png", png));
        return png.toByteArray();
    }

    static byte[] source() {
        return SourcePackage.of(Map.of(
                        "shimpz.toml",
                        MANIFEST_FILE,
                        "pyproject.toml",
                        new byte[1],
                        "icon.png",
                        icon(),
                        "actions/a.py",
                        new byte[1]))
                .bytes();
    }

    static byte[] submission() {
        return RootArchive.write(Map.of(
                Layout.SOURCE_PACKAGE,
                new byte[1],
                Layout.LOCK,
                new byte[1],
                Layout.PACK,
                new byte[1],
                Layout.CONTRACT,
                new byte[1]));
    }

    static byte[] request() {
        ObjectNode copy = StrictJson.object()
                .put("message", Catalog.idOf(MANIFEST.summary()))
                .set("params", StrictJson.object());
        ObjectNode request = StrictJson.object()
                .put("kind", "input:select")
                .put("ordinal", 0)
                .put("required", true);
        List.of("title", "description", "label").forEach(name -> request.set(name, copy));
        ArrayNode options = request.putArray("options");
        List.of("a", "b")
                .forEach(value -> options.addObject()
                        .put("value", value)
                        .putNull("description")
                        .set("label", copy));
        return StrictJson.write(request);
    }

    static byte[] link() {
        return StrictJson.write(new ChainKey(Secret.randomToken())
                .sign(
                        Link.following(
                                Link.ORIGIN,
                                "controller",
                                1,
                                StrictJson.object().put("op", Link.EXPIRY)),
                        Instant.EPOCH)
                .toJson());
    }
}

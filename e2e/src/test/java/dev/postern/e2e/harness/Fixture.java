package dev.postern.e2e.harness;

import static java.util.stream.Collectors.joining;

import dev.postern.local.Installation;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** An Assistant's project for a test: a manifest and sources, with an icon and a {@code pyproject.toml} added. */
public final class Fixture {
    private static final String MANIFEST = "shimpz.toml";

    private static final byte[] ICON = Unchecked.get(() -> {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(1024, 1024, BufferedImage.TYPE_BYTE_BINARY), "png", png);
        return png.toByteArray();
    });

    private final Map<String, String> files;

    private Fixture(Map<String, String> files) {
        this.files = Map.copyOf(files);
    }

    public static Fixture withManifest(String manifest) {
        return new Fixture(Map.of(MANIFEST, manifest, "pyproject.toml", """
                [project]
                name = "fixture"
                version = "1.0.0"
                requires-python = ">=3.11"
                dependencies = ["shimpz==0.7.2"]
                """));
    }

    /** Starts from a valid manifest that allows {@code hosts} and declares no credential. */
    public static Fixture named(String id, String... hosts) {
        return withManifest(
                """
                [shimpz]
                spec = 1
                id = "%s"
                version = "1.0.0"
                name = "Fixture"
                summary = "A fixture."
                description = "An Assistant for one test."
                creators = ["@your-handle"]
                github = "https://github.com/example/fixture"
                genesis = "Call what the test asks for."

                [network]
                allowed_hosts = [%s]
                """.formatted(id, Stream.of(hosts).map(host -> '"' + host + '"').collect(joining(", "))));
    }

    /** Starts from the project in {@code e2e/src/test/resources/assistants/<name>}. */
    public static Fixture resource(String name) {
        return copyOf(Installation.current().root().resolve("e2e/src/test/resources/assistants/" + name));
    }

    /** Starts from a project's text files. */
    public static Fixture copyOf(Path project) {
        return Unchecked.get(() -> {
            Fixture fixture = withManifest("");
            try (Stream<Path> files = Files.walk(project)) {
                for (Path file : files.filter(path -> path.toString().matches(".*\\.(py|toml|json)"))
                        .toList()) {
                    fixture = fixture.file(project.relativize(file).toString(), Files.readString(file));
                }
            }
            return fixture;
        });
    }

    /** Declares a Stored Input; {@code toml} gives its placement and its {@code routes}, a key to a line. */
    public Fixture storedInput(String id, String host, String toml) {
        return file(MANIFEST, files.get(MANIFEST) + """

                [stored_inputs.%s]
                kind = "password"
                label = "Key"
                description = "The test supplies it."
                help_url = "https://example.com/help"
                host = "%s"
                %s
                """.formatted(id, host, toml));
    }

    /** Declares an Integration; {@code scopes} are the members of a TOML array. */
    public Fixture integration(String id, String scopes) {
        return file(MANIFEST, files.get(MANIFEST) + "\n[integrations.%s]\nscopes = [%s]\n".formatted(id, scopes));
    }

    public String manifest() {
        return files.get(MANIFEST);
    }

    /** Adds the file of the Action with this id. */
    public Fixture action(String id, String source) {
        return file("actions/" + id.replace('-', '_') + ".py", source);
    }

    public Fixture file(String path, String content) {
        Map<String, String> more = new HashMap<>(files);
        more.put(path, content);
        return new Fixture(more);
    }

    /** Writes the project to a new directory under {@code e2e/target}. */
    public Path write() {
        Path fixtures = Installation.current().root().resolve("e2e/target/fixtures");
        return write(Unchecked.get(() -> Files.createTempDirectory(Files.createDirectories(fixtures), "")));
    }

    public Path write(Path directory) {
        return Unchecked.get(() -> {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = directory.resolve(file.getKey());
                Files.createDirectories(path.getParent());
                Files.writeString(path, file.getValue());
            }
            Files.write(directory.resolve("icon.png"), ICON);
            return directory;
        });
    }
}

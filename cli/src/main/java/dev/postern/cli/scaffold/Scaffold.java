package dev.postern.cli.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.postern.cli.CommandException;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.manifest.ManifestParser;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files of a new Assistant. */
record Scaffold(String id) {
    private static final String MANIFEST = """
            [shimpz]
            spec = 1
            id = "%1$s"
            version = "0.1.0"
            name = "%1$s"
            summary = "Write a greeting."
            description = "Writes a greeting for a name. It calls no service and needs no secret."
            # Put your own handle and repository here. The review shows both.
            creators = ["@your-handle"]
            github = "https://github.com/your-handle/%1$s"
            # Guidance for the model that picks the Actions.
            genesis = "Use greet when someone asks for a greeting."

            [network]
            # The only hosts that ctx.fetch may call, such as "api.example.com".
            allowed_hosts = []

            # A secret that Postern adds to calls on these routes. Your code never sees it.
            # [stored_inputs.api-key]
            # kind = "password"
            # label = "API key"
            # description = "Create a key under Settings, then paste it here."
            # help_url = "https://example.com/settings"
            # host = "api.example.com"
            # header = "Authorization"
            # scheme = "Bearer"
            # routes = [{ method = "GET", path = "/v1/notes/*" }]
            """;

    private static final String PYPROJECT = """
            [project]
            name = "%s"
            version = "0.1.0"
            requires-python = ">=3.11"
            dependencies = ["shimpz==0.7.2"]

            [tool.pytest.ini_options]
            pythonpath = ["."]
            """;

    private static final String ACTION = """
            from typing import Annotated, TypedDict

            from shimpz import action


            class Greeting(TypedDict):
                message: str


            @action(description="Write a greeting for a name.", effect="read_only")
            async def run(name: Annotated[str, "Who to greet.", {"minLength": 1, "maxLength": 80}]) -> Greeting:
                return {"message": f"Hello, {name}!"}
            """;

    private static final String TEST = """
            import asyncio

            from actions import greet


            def test_greet_uses_the_name():
                assert asyncio.run(greet.run(name="world")) == {"message": "Hello, world!"}
            """;

    Scaffold {
        try {
            ManifestParser.parse(MANIFEST.formatted(id).getBytes(UTF_8));
        } catch (RejectedException e) {
            throw new CommandException(
                    "id-invalid",
                    "the name makes no valid id. Choose one with --id, such as --id team-notes\n"
                            + e.findings().get(0).message());
        }
    }

    /** Writes every file, or none if anything is in the way of one. Returns their paths. */
    List<String> write(Path directory) throws IOException {
        Map<String, byte[]> files = new TreeMap<>(Map.of(
                SourcePackage.MANIFEST,
                MANIFEST.formatted(id).getBytes(UTF_8),
                SourcePackage.PYPROJECT,
                PYPROJECT.formatted(id).getBytes(UTF_8),
                SourcePackage.ICON,
                Identicon.png(id),
                "actions/greet.py",
                ACTION.getBytes(UTF_8),
                "tests/test_greet.py",
                TEST.getBytes(UTF_8)));
        List<String> inTheWay = Stream.concat(
                        Stream.of("", "actions", "tests")
                                .map(directory::resolve)
                                .filter(path -> !Files.isDirectory(path)),
                        files.keySet().stream().map(directory::resolve))
                .filter(path -> Files.exists(path, NOFOLLOW_LINKS))
                .map(Path::toString)
                .toList();
        if (!inTheWay.isEmpty()) {
            throw new CommandException(
                    "file-exists",
                    "nothing was written, since it would replace " + String.join(", ", inTheWay)
                            + ". Give another directory");
        }
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = directory.resolve(file.getKey()).toAbsolutePath();
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue(), CREATE_NEW);
        }
        return List.copyOf(files.keySet());
    }
}

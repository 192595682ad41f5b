package dev.postern.cli.importer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.CommandException;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The folder that an import writes. */
record ProjectFolder(Path directory) {
    /** The settings of an earlier import. Any other project is left alone. */
    <T> Optional<T> settings(Function<byte[], T> parser) throws IOException {
        Path file = directory.resolve(SourcePackage.ROUTES);
        if (Files.exists(directory.resolve(SourcePackage.MANIFEST))
                || (!Files.exists(file) && !actionFiles().isEmpty())
                || Files.isRegularFile(directory)) {
            throw new CommandException(
                    "file-exists", directory + " holds something other than an imported Assistant. Give another DIR");
        }
        return Files.exists(file) ? Optional.of(parser.apply(Files.readAllBytes(file))) : Optional.empty();
    }

    /** Settings that have not changed are not written, so that their comments stay. */
    void write(ApiSettings settings, Import imported) throws IOException {
        Map<String, JsonNode> files = new HashMap<>(Map.of(ApiProject.DOCUMENT, imported.about()));
        imported.actions().forEach((id, action) -> files.put(ApiProject.fileOf(id), action));
        write(settings.toToml(), !settings(ApiSettings::parse).equals(Optional.of(settings)), files);
    }

    /** {@code files} take the place of all that are in {@code actions/}. */
    void write(String settings, boolean changed, Map<String, JsonNode> files) throws IOException {
        Files.createDirectories(directory.resolve("actions"));
        if (changed) {
            Files.writeString(directory.resolve(SourcePackage.ROUTES), settings);
        }
        for (Path old : actionFiles()) {
            Files.delete(old);
        }
        for (Map.Entry<String, JsonNode> file : files.entrySet()) {
            Files.writeString(directory.resolve(file.getKey()), file.getValue().toPrettyString() + "\n");
        }
    }

    private List<Path> actionFiles() throws IOException {
        if (!Files.isDirectory(directory.resolve("actions"))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory.resolve("actions"))) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }
}

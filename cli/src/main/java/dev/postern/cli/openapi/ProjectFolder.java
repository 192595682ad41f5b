package dev.postern.cli.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.CommandException;
import dev.postern.spec.admission.ApiProject;
import dev.postern.spec.admission.ApiSettings;
import dev.postern.spec.source.SourcePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that an import writes. */
record ProjectFolder(Path directory) {
    /** The settings of an earlier import. Any other project is left alone. */
    Optional<ApiSettings> settings() throws IOException {
        Path file = directory.resolve(SourcePackage.ROUTES);
        if (Files.exists(directory.resolve(SourcePackage.MANIFEST))
                || (!Files.exists(file) && !actionFiles().isEmpty())
                || Files.isRegularFile(directory)) {
            throw new CommandException(
                    "file-exists", directory + " holds something other than an imported Assistant. Give another DIR");
        }
        return Files.exists(file) ? Optional.of(ApiSettings.parse(Files.readAllBytes(file))) : Optional.empty();
    }

    /** Settings that have not changed are not written, so that their comments stay. */
    void write(ApiSettings settings, Import imported) throws IOException {
        boolean changed = !settings().equals(Optional.of(settings));
        Files.createDirectories(directory.resolve("actions"));
        if (changed) {
            Files.writeString(directory.resolve(SourcePackage.ROUTES), settings.toToml());
        }
        for (Path old : actionFiles()) {
            Files.delete(old);
        }
        Files.writeString(
                directory.resolve(ApiProject.DOCUMENT), imported.about().toPrettyString() + "\n");
        for (Map.Entry<String, JsonNode> action : imported.actions().entrySet()) {
            Files.writeString(
                    directory.resolve(ApiProject.fileOf(action.getKey())),
                    action.getValue().toPrettyString() + "\n");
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

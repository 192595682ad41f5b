package dev.postern.cli.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "new",
        description = "Create a small Assistant project that is ready to install.",
        footer = "%nWith --json, it prints assistant, path and files.")
public final class NewAssistantCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "Where to write it. No file is overwritten.")
    private Path directory;

    @Option(names = "--id", paramLabel = "ID", description = "The Assistant's id. The default comes from DIR's name.")
    private Optional<Arguments.Id> id = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        Scaffold scaffold = new Scaffold(id.map(Arguments.Id::value).orElseGet(() -> Arguments.idFor(directory)));
        List<String> files = scaffold.write(directory);
        List<String> lines = new ArrayList<>(List.of("Created " + scaffold.id() + " in " + directory + ":"));
        files.forEach(file -> lines.add("  " + file));
        lines.add("Try it: ./postern assistant run " + Console.shellWord(directory.toString())
                + " greet --input '{\"name\":\"world\"}'");
        console.result(
                StrictJson.object()
                        .put("assistant", scaffold.id())
                        .put("path", directory.toString())
                        .<JsonNode>set("files", StrictJson.strings(files)),
                lines);
        return true;
    }
}

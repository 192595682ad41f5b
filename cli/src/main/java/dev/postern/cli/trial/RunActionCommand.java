package dev.postern.cli.trial;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.InputOption;
import dev.postern.cli.Subcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Keyboard;
import dev.postern.cli.project.Project;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Try an Action in the sandbox, with its output and traceback. Needs no Space, and sends no call.")
public final class RunActionCommand extends Subcommand {
    @Mixin
    private Project project;

    @Parameters(index = "1", paramLabel = "ACTION")
    private Arguments.Id action;

    @Mixin
    private InputOption input;

    @Option(names = "--replies", paramLabel = "FILE", description = "Responses for ctx.fetch, by method and URL.")
    private Optional<Path> replies = Optional.empty();

    @Option(
            names = "--answer",
            paramLabel = "VALUE",
            description = "The answer to the next request for a person. Repeat it for each.")
    private List<String> answers = new ArrayList<>();

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "The file for the Action's File parameter, or for each file_id in its input.")
    private Optional<Path> file = Optional.empty();

    @Option(names = "--allow-post", description = "Judge calls as if the Captain let this read_only Action POST.")
    private boolean allowPost;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        Trace trace = new Trace(console::note);
        Person person = new Person(
                answers, Keyboard.isPresent() ? Optional.of(new Keyboard(console)) : Optional.empty(), trace);
        Trial.Setup setup = new Trial.Setup(
                action.value(),
                input.json(),
                file.isPresent() ? Optional.of(InputFile.read(notADirectory(file.get()))) : Optional.empty(),
                replies.isPresent() ? Replies.read(notADirectory(replies.get())) : Replies.none(),
                allowPost);
        JsonNode result = project.build(console, environment.home(), (build, sandbox) -> {
            try {
                return new Trial(build.artifact(), setup, person, trace).run(sandbox);
            } catch (CommandException failure) {
                throw new CommandException(failure.document().set("trace", trace.toJson()));
            }
        });
        if (person.hasAnswersLeft()) {
            console.warn("the Action asked fewer questions than there are --answer values");
        }
        ObjectNode done = StrictJson.object().put("status", "completed").set("result", result);
        console.result(
                done.<JsonNode>set("trace", trace.toJson()),
                result.toPrettyString().lines().toList());
        return true;
    }

    private static Path notADirectory(Path file) {
        if (Files.isDirectory(file)) {
            throw new CommandException("file-error", file + ": this is a directory; give a file");
        }
        return file;
    }
}

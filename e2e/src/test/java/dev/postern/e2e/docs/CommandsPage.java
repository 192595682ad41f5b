package dev.postern.e2e.docs;

import dev.postern.cli.Environment;
import dev.postern.cli.Postern;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command reference, made from the model that {@code --help} prints. */
final class CommandsPage {
    private final StringBuilder page = new StringBuilder("""
            # Command line

            Run these commands as `./postern` in the checkout. This page has the same text as `--help`. Every command takes
            `--json`, which prints one JSON document, also on failure. Progress and errors go to standard error.

            """);

    private CommandsPage() {}

    static String text() {
        CommandLine root = Postern.commandLine(new Environment(Map.of()));
        CommandsPage commands = new CommandsPage();
        commands.addBlock(root.getUsageMessage(Help.Ansi.OFF));
        commands.addSubcommands(root, "##");
        return commands.page.toString().strip() + "\n";
    }

    private void addSubcommands(CommandLine parent, String heading) {
        parent.getSubcommands().values().stream()
                .distinct()
                .filter(command -> !command.getCommandSpec().usageMessage().hidden())
                .forEach(command -> add(command, heading));
    }

    private void add(CommandLine command, String heading) {
        CommandSpec spec = command.getCommandSpec();
        addParagraph(heading + " " + spec.qualifiedName());
        addParagraph(prose(spec.usageMessage().description()));
        if (command.getSubcommands().isEmpty()) {
            addBlock(new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF)).synopsis(0));
            addParagraph(String.join(
                    "\n",
                    Stream.<ArgSpec>concat(
                                    spec.positionalParameters().stream(),
                                    spec.options().stream().filter(option -> !isCommon(option)))
                            .filter(argument -> !argument.hidden() && argument.description().length > 0)
                            .map(argument -> "- `" + label(argument) + "`: " + prose(argument.description()))
                            .toList()));
        }
        addParagraph(prose(spec.usageMessage().footer()));
        addSubcommands(command, heading + "#");
    }

    private void addParagraph(String text) {
        if (!text.isEmpty()) {
            page.append(text).append("\n\n");
        }
    }

    private void addBlock(String text) {
        addParagraph("```text\n" + text.strip() + "\n```");
    }

    private static boolean isCommon(OptionSpec option) {
        return option.usageHelp()
                || option.versionHelp()
                || option.longestName().equals("--json");
    }

    private static String label(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? option.longestName() + (option.arity().max() == 0 ? "" : " " + option.paramLabel())
                : argument.paramLabel();
    }

    private static String prose(String[] lines) {
        return String.join(" ", lines)
                .replace("%n", " ")
                .replaceAll("\\s+", " ")
                .strip();
    }
}

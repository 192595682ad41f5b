package dev.postern.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import picocli.CommandLine.Option;

/** An Action's input, for the commands that run one. */
public final class InputOption {
    @Option(
            names = "--input",
            paramLabel = "JSON",
            defaultValue = "{}",
            description =
                    "The Action's input as a JSON object, or - to read it from standard input. The default is {}.")
    private ObjectNode input;

    public ObjectNode json() {
        return input;
    }
}

package dev.postern.cli.credential;

import dev.postern.cli.Arguments;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that changes one set, provided that nobody else has meanwhile. */
abstract class ChangeSubcommand extends ServiceSubcommand {
    @Parameters(index = "1", paramLabel = "ID", description = "The set's id, from `credential list`.")
    Arguments.SetId id;

    @Option(
            names = "--generation",
            paramLabel = "N",
            description = "Change the set only if it is still at this generation (version). The default is the current"
                    + " one.")
    Optional<Long> generation = Optional.empty();
}

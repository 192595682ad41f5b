package dev.postern.cli.credential;

import dev.postern.api.ConnectionView;
import dev.postern.api.Views;
import dev.postern.cli.Arguments;
import dev.postern.cli.TeamSubcommand;
import picocli.CommandLine.Parameters;

/** A command about one of a Team's connections. */
abstract class ConnectionSubcommand extends TeamSubcommand {
    @Parameters(index = "1", paramLabel = "NAME", description = "The connection's name.")
    Arguments.Id name;

    static String users(ConnectionView connection) {
        return Views.unlessEmpty(Views.each(connection.usedBy()))
                .map(ids -> String.join(", ", ids))
                .orElse("no Assistant");
    }
}

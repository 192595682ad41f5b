package dev.postern.cli.credential;

import dev.postern.cli.Arguments;
import dev.postern.cli.Environment;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.client.CredentialClient;
import java.io.IOException;
import picocli.CommandLine.Option;

/** A command about a Team's credential sets in one Service. */
abstract class ServiceSubcommand extends TeamSubcommand {
    @Option(
            names = "--service",
            paramLabel = "SERVICE",
            description = "The Service's id. The default is postern-credential.")
    private Arguments.Id service = new Arguments.Id("postern-credential");

    final CredentialClient client(Environment environment) throws IOException {
        return environment.client().credentials(team, service.value());
    }
}

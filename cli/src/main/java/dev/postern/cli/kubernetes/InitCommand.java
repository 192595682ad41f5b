package dev.postern.cli.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.Subcommand;
import dev.postern.cli.certificate.Pem;
import dev.postern.cli.console.Console;
import dev.postern.local.Installation;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        sortOptions = false,
        description = "Write a Kustomize overlay for a new Space, with its tokens, keys, certificates and database"
                + " roles.",
        footer = "%nWith --json, it prints path, certificates_expire_at, namespaces, roles_sql and"
                + " operator_token_file.")
final class InitCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "DIR",
            description = "Where to write the overlay. No existing file is replaced.")
    private Path directory;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The Space's name, which starts its namespaces and database roles. The default is postern.")
    private String name = "postern";

    @Option(
            names = "--host",
            required = true,
            paramLabel = "HOST",
            description = "The public host name, for the Ingress.")
    private String host;

    // No default: under their own names the images would be pulled from a stranger's account.
    @Option(
            names = "--registry",
            required = true,
            paramLabel = "PREFIX",
            description = "Where the images were pushed, such as registry.example.com/postern.")
    private String registry;

    @Option(
            names = "--database",
            required = true,
            paramLabel = "URL",
            description = "Your PostgreSQL, as postgresql://HOST:PORT/DATABASE.")
    private String database;

    @Option(
            names = "--database-ca",
            paramLabel = "FILE",
            description = "PEM certificates with which to verify the database server.")
    private Optional<Path> databaseAuthorities = Optional.empty();

    @Option(names = "--database-without-tls", description = "Connect to the database without encryption.")
    private boolean withoutTls;

    @Option(
            names = "--database-verify-ca",
            description =
                    "Check the server's certificate against --database-ca, but not its name. Cloud SQL needs this.")
    private boolean unnamed;

    @Option(
            names = "--database-plain-passwords",
            description = "Put passwords in roles.sql instead of SCRAM verifiers. Neon needs this.")
    private boolean plainPasswords;

    @Option(
            names = "--database-network",
            required = true,
            split = ",",
            paramLabel = "CIDR",
            description = "The database's addresses, for the NetworkPolicy. Give a whole subnet if they can change.")
    private List<String> databaseNetworks;

    @Option(
            names = "--api-server-network",
            required = true,
            split = ",",
            paramLabel = "CIDR",
            description =
                    "The API server's addresses, as `kubectl -n default get endpointslice kubernetes` shows them.")
    private List<String> apiServerNetworks;

    @Option(
            names = "--api-server-port",
            required = true,
            paramLabel = "PORT",
            description = "The API server's port, from the same command. It is often 6443.")
    private String apiServerPort;

    @Override
    protected boolean run(Console console, Environment environment) throws IOException {
        if (withoutTls == databaseAuthorities.isPresent()) {
            throw CommandException.wrongUsage("give either --database-ca FILE or --database-without-tls");
        }
        Site site = new Site(
                name,
                host,
                registry,
                ExternalDatabase.parse(
                                database,
                                databaseNetworks,
                                withoutTls ? List.of() : Pem.certificates(databaseAuthorities.orElseThrow()))
                        .managed(unnamed, plainPasswords),
                Opening.parse("--api-server-network", apiServerNetworks, "--api-server-port", apiServerPort));
        Instant expiry = new Overlay(site, Installation.current().root().resolve("k8s")).write(directory);

        OverlaySecrets secrets = new OverlaySecrets(directory.toRealPath());
        ObjectNode document = StrictJson.object()
                .put("path", directory.toRealPath().toString())
                .put("roles_sql", secrets.rolesFile().toString())
                .put("operator_token_file", secrets.home().operatorTokenFile().toString())
                .put("certificates_expire_at", expiry.toString())
                .set("namespaces", StrictJson.strings(List.of(name, name + "-run", name + "-build")));
        console.result(
                document,
                List.of(
                        "Wrote the Space " + name + " to " + directory + ". Next, as docs/deploying.md describes:",
                        "  1. Back up " + secrets.directory() + ". Without its keys, nothing stored can be opened.",
                        "  2. Run " + secrets.rolesFile() + " as the owner of the database.",
                        "  3. Apply the directory with `kubectl apply -k`.",
                        "The operator's token is in " + secrets.home().operatorTokenFile() + ".",
                        "Run `./postern k8s renew` before the certificates expire, at " + expiry + "."));
        return true;
    }
}

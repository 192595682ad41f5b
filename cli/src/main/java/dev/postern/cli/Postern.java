package dev.postern.cli;

import dev.postern.cli.assistant.AssistantCommands;
import dev.postern.cli.audit.AuditCommands;
import dev.postern.cli.console.Console;
import dev.postern.cli.credential.ConnectionCommands;
import dev.postern.cli.credential.CredentialCommands;
import dev.postern.cli.demo.DemoCommand;
import dev.postern.cli.events.EventsCommands;
import dev.postern.cli.factor.FactorCommands;
import dev.postern.cli.file.FileCommands;
import dev.postern.cli.invoke.InvokeCommand;
import dev.postern.cli.key.KeyCommands;
import dev.postern.cli.kubernetes.KubernetesCommands;
import dev.postern.cli.lifecycle.DoctorCommand;
import dev.postern.cli.lifecycle.DownCommand;
import dev.postern.cli.lifecycle.UpCommand;
import dev.postern.cli.mcp.McpCommands;
import dev.postern.cli.operation.OperationCommands;
import dev.postern.cli.passkey.PasskeyCommands;
import dev.postern.cli.request.RequestCommands;
import dev.postern.cli.route.RouteCommands;
import dev.postern.cli.rule.RuleCommands;
import dev.postern.cli.secret.SecretCommands;
import dev.postern.cli.service.ServiceCommands;
import dev.postern.cli.team.TeamCommands;
import dev.postern.cli.token.PauseCommand;
import dev.postern.cli.token.ResumeCommand;
import dev.postern.cli.token.TokenCommands;
import dev.postern.cli.webhook.WebhookCommands;
import dev.postern.local.Installation;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code postern} command. */
@Command(
        name = "postern",
        version = "postern " + Installation.VERSION,
        description = "Lets an agent use third-party tools while neither it nor the tool holds a credential.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            UpCommand.class,
            DownCommand.class,
            DoctorCommand.class,
            TeamCommands.class,
            TokenCommands.class,
            McpCommands.class,
            PasskeyCommands.class,
            FactorCommands.class,
            AssistantCommands.class,
            SecretCommands.class,
            ConnectionCommands.class,
            CredentialCommands.class,
            FileCommands.class,
            InvokeCommand.class,
            RuleCommands.class,
            PauseCommand.class,
            ResumeCommand.class,
            RequestCommands.class,
            WebhookCommands.class,
            OperationCommands.class,
            EventsCommands.class,
            AuditCommands.class,
            KeyCommands.class,
            KubernetesCommands.class,
            RouteCommands.class,
            ServiceCommands.class
        })
public final class Postern {
    private static final String FOOTER = """

            Terms:
              Space      One installation of Postern, run by an operator.
              Team       A tenant of a Space, managed by a person called its Captain.
              Brain      The agent that calls a Team's tools.
              Assistant  A package of tools. Each tool is an Action.
              Operation  One call of an Action.

            Environment:
              POSTERN_HOME         The local Space's state. The default is
                                   ~/.local/state/postern. Keep it away from agents.
              POSTERN_PORT_OFFSET  A number that `up` adds to every port.
              POSTERN_URL          Another Space, over https. It needs POSTERN_TOKEN.
              POSTERN_TOKEN        An operator, Captain, approver or Brain token. The default is
                                   the local Space's operator token.
              POSTERN_NATIVE       Services to run as native executables, such as
                                   egress,credential.

            Exit status:
              0 done, 1 refused or failed, 2 wrong usage, 3 the operation has not ended.

            A checkout also has the commands build, images and package (docs/deploying.md),
            and test, bench, footprint, chaos, fuzz, freeze and lab (docs/testing.md).
            If you are new to Postern, start with docs/getting-started.md.
            """;

    final Environment environment;

    private Postern(Environment environment) {
        this.environment = environment;
    }

    public static void main(String[] arguments) {
        // The schema validator logs through SLF4J, which would warn on every run that nothing is listening.
        System.setProperty("slf4j.internal.verbosity", "ERROR");
        System.exit(commandLine(new Environment(System.getenv())).execute(arguments));
    }

    /** The whole command tree, from which docs/cli.md is generated too. */
    public static CommandLine commandLine(Environment environment) {
        CommandLine command = new CommandLine(new Postern(environment))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(Postern::explainUsage);
        // Set here, because every subcommand would inherit a footer from the annotation.
        command.getCommandSpec().usageMessage().footer(FOOTER.lines().toArray(String[]::new));
        Arguments.register(command);
        return command;
    }

    private static int explainUsage(ParameterException mistake, String[] arguments) {
        Console console = new Console(Arrays.asList(arguments).contains("--json"));
        // Picocli's own words would repeat the stray argument, which may be a secret typed in the wrong place.
        console.fail(CommandException.wrongUsage(
                mistake instanceof UnmatchedArgumentException
                        ? "unknown command or option, or one argument too many"
                        : String.valueOf(mistake.getMessage())));
        mistake.getCommandLine()
                .getUsageMessage(CommandLine.Help.Ansi.OFF)
                .lines()
                .forEach(console::note);
        return CommandLine.ExitCode.USAGE;
    }
}

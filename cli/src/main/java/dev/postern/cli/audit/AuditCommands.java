package dev.postern.cli.audit;

import picocli.CommandLine.Command;

@Command(
        name = "audit",
        description = "Export and verify the signed record of who did what.",
        subcommands = {ExportAuditCommand.class, VerifyAuditCommand.class})
public final class AuditCommands {}

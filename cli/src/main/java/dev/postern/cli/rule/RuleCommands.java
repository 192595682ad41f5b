package dev.postern.cli.rule;

import picocli.CommandLine.Command;

@Command(
        name = "rule",
        description = "Say what each agent may do unasked, must ask about, and may not do.",
        subcommands = {
            AddRuleCommand.class,
            ListRulesCommand.class,
            RemoveRuleCommand.class,
            CheckRuleCommand.class,
            ExportRulesCommand.class,
            ApplyRulesCommand.class
        })
public final class RuleCommands {}

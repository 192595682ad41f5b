package dev.postern.cli.rule;

import dev.postern.api.ReplayView;
import dev.postern.api.RuleCheckView;
import dev.postern.api.RuleProposalView;
import dev.postern.api.RuleView;
import dev.postern.api.SampleCallView;
import dev.postern.cli.CommandException;
import dev.postern.cli.Environment;
import dev.postern.cli.InputOption;
import dev.postern.cli.TeamSubcommand;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Explain the verdict on a sample call, or show what proposed rules would have changed.",
        footer = "%nFor a sample call, give --agent and --action. Nothing is sent, counted or saved.")
final class CheckRuleCommand extends TeamSubcommand {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "allow|ask|deny",
            description = "Try this rule on the recent journal.")
    private Optional<String> verdict = Optional.empty();

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "Try this file's rules on the recent journal, in place of the Team's.")
    private Optional<Path> file = Optional.empty();

    @Mixin
    private RuleOptions options = new RuleOptions();

    @Mixin
    private InputOption input = new InputOption();

    @Option(
            names = "--request",
            paramLabel = "'METHOD URL'",
            description = "A request that the sample call makes. With one allowed host, a path will do.")
    private Optional<String> request = Optional.empty();

    @Option(names = "--body", paramLabel = "TEXT", description = "That request's body, as JSON or a form.")
    private Optional<String> body = Optional.empty();

    @Override
    protected boolean run(Console console, Environment environment) throws IOException, InterruptedException {
        if (verdict.isEmpty() && file.isEmpty()) {
            SampleCallView sample =
                    options.sample(request).withInput(input.json()).withBody(body);
            RuleCheckView checked = environment.client().rules(team).check(sample);
            console.result(
                    checked,
                    List.of(
                            checked.verdict() + ": " + checked.reason(),
                            "Decided by: "
                                    + checked.rule().flatMap(RuleView::id).orElse(checked.layer())));
            return true;
        }
        if (verdict.isPresent() && file.isPresent()) {
            throw CommandException.wrongUsage("give a verdict or --file, not both");
        }
        RuleProposalView proposal = file.isPresent()
                ? RuleProposalView.of().withRules(RuleText.read(file.get()))
                : RuleProposalView.of().withAdd(options.rule(verdict.orElseThrow()));
        ReplayView replay = environment.client().rules(team).replay(proposal);
        List<String> lines = new ArrayList<>(
                replay.proposed().flatMap(RuleView::sentence).stream().toList());
        lines.add("This would have changed " + replay.changes().size() + " of the agents' last " + replay.examined()
                + " operations. Nothing was saved.");
        if (!replay.changes().isEmpty()) {
            lines.addAll(Table.of(
                    replay.changes(),
                    "",
                    "OPERATION ID, CREATED AT, AGENT, ASSISTANT, ACTION, NOW, THEN",
                    each -> List.of(
                            each.operationId(),
                            each.createdAt(),
                            each.agent(),
                            each.assistant(),
                            each.action(),
                            each.before(),
                            each.after())));
        }
        console.result(replay, lines);
        return true;
    }
}

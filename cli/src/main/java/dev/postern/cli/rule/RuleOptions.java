package dev.postern.cli.rule;

import dev.postern.api.RuleView;
import dev.postern.api.SampleCallView;
import dev.postern.cli.Arguments;
import dev.postern.cli.CommandException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The terms of one rule. One that is left out matches anything. */
final class RuleOptions {
    @Option(names = "--agent", paramLabel = "NAME", description = "The name of a Brain token.")
    private Optional<String> agent = Optional.empty();

    @Option(names = "--assistant", paramLabel = "ID", description = "An installed Assistant.")
    private Optional<String> assistant = Optional.empty();

    @Option(names = "--action", paramLabel = "GLOB", description = "An Action's id, in which * stands for any text.")
    private Optional<String> action = Optional.empty();

    @Option(names = "--writes", description = "Only writes.")
    private boolean writes;

    @Option(
            names = "--route",
            paramLabel = "'METHOD /path/*'",
            description =
                    "A request. * is one segment or any method, ** is several segments, and {name} names a segment.")
    private Optional<String> route = Optional.empty();

    @Option(
            names = "--where",
            paramLabel = "FIELD=GLOB",
            description =
                    "A condition on input.NAME, path.NAME, query.NAME or body.NAME. Repeat a field to give it several values.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--unless", paramLabel = "FIELD=GLOB", description = "An exception, written in the same way.")
    private List<String> unless = new ArrayList<>();

    @Option(
            names = "--times",
            paramLabel = "N",
            description = "An allow holds for so many uses in each period. An ask or deny begins after them.")
    private Optional<Long> times = Optional.empty();

    @Option(names = "--per", paramLabel = "DURATION", description = "That period, such as 1h.")
    private Optional<String> per = Optional.empty();

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "When the rule ends: a duration such as 8h, or an ISO 8601 date or time, in UTC by default.")
    private Optional<String> until = Optional.empty();

    RuleView rule(String verdict) {
        Arguments.requireOneOf("the verdict", verdict, "allow", "ask", "deny");
        return RuleView.of(verdict)
                .withAgent(agent)
                .withAssistant(assistant)
                .withAction(action)
                .withWrites(writes)
                .withRoute(route)
                .withWhere(where)
                .withUnless(unless)
                .withTimes(times)
                .withPer(per)
                .withUntil(until);
    }

    /** The call that these options name, when they describe no rule. */
    SampleCallView sample(Optional<String> request) {
        if (writes
                || !where.isEmpty()
                || !unless.isEmpty()
                || Stream.of(times, per, until).anyMatch(Optional::isPresent)) {
            throw CommandException.wrongUsage(
                    "these options describe a rule, so give allow, ask or deny after the Team");
        }
        return SampleCallView.of(action.orElseThrow(() -> CommandException.wrongUsage(
                        "give --action to check a call, or a verdict or --file to try rules on the journal")))
                .withAgent(agent)
                .withAssistant(assistant)
                .withRequest(request.or(() -> route));
    }
}

package dev.postern.spec.rule;

import static java.util.stream.Collectors.joining;

import dev.postern.spec.text.Glob;
import dev.postern.spec.text.Times;
import java.util.List;
import java.util.Optional;

/** States a rule in one sentence. */
final class RuleSentence {
    private RuleSentence() {}

    static String of(AccessRule rule) {
        String who = rule.agent().orElse("Every agent");
        String deed = deed(rule);
        String claim = switch (rule.decision()) {
            case ALLOW -> who + " may " + deed + " without asking";
            case ASK -> who + " needs an approval to " + deed;
            case DENY -> rule.agent().map(name -> name + " may not ").orElse("No agent may ") + deed;
        };
        return claim
                + conditions(" when ", rule.where(), " and ", "")
                + (rule.isLenient()
                        ? conditions(", unless ", rule.unless(), ", or ", " or is missing")
                        : conditions(", unless ", rule.unless(), " and ", ""))
                + rule.quota()
                        .map(count -> (rule.isLenient() ? ", up to " : ", after ") + count.times()
                                + (rule.countsOperations() ? " use" : " call") + (count.times() == 1 ? "" : "s")
                                + " in " + Times.text(count.per()))
                        .orElse("")
                + rule.until().map(end -> ", until " + end).orElse("")
                + ".";
    }

    private static String deed(AccessRule rule) {
        Optional<String> scope = rule.action()
                .map(glob -> (glob.isLiteral() ? "the Action " : "the Actions ")
                        + glob.text()
                        + rule.assistant().map(id -> " of " + id).orElse(""))
                .or(rule::assistant);
        Optional<String> request = rule.route()
                .map(route -> route.method().isPresent()
                        ? "send " + route.text()
                                + (rule.writes() && route.method().get().isRead() ? " as a write" : "")
                        : (rule.writes() ? "write to " : "call ") + route.text().substring(2))
                .or(() -> Optional.of("write").filter(word -> rule.writes()));
        return request.map(words -> words + scope.map(tool -> " with " + tool).orElse(""))
                .orElse("use " + scope.orElse("any Action"));
    }

    private static String conditions(String lead, List<Condition> conditions, String joint, String ending) {
        return conditions.isEmpty()
                ? ""
                : conditions.stream()
                        .map(each -> each.field()
                                + (each.globs().stream().allMatch(Glob::isLiteral) ? " is " : " matches ")
                                + each.globs().stream()
                                        .map(glob -> "\"" + glob.text() + "\"")
                                        .collect(joining(" or "))
                                + ending)
                        .collect(joining(joint, lead, ""));
    }
}

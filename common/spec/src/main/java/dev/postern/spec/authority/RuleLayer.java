package dev.postern.spec.authority;

import dev.postern.spec.call.Verdict;
import dev.postern.spec.rule.AgentRules;
import dev.postern.spec.rule.Ruling;

/** Refuses what the Team's rules deny, and what still needs an approval. */
record RuleLayer(AgentRules rules) implements Layer {
    @Override
    public Verdict judge(Verdict.Admitted call) {
        Ruling ruling = rules.judge(call);
        return switch (ruling.decision()) {
            case ALLOW -> call;
            case ASK -> call.refuse("it needs an approval that it has not been given");
            case DENY -> call.refuse("it is denied by " + ruling.rule().orElseThrow());
        };
    }
}

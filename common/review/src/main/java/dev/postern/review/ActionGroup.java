package dev.postern.review;

import dev.postern.api.ReviewedActionView;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.contract.Effect;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The imported Actions that share a tag, with what a Captain wants to know of them at a glance. */
public record ActionGroup(String id, List<ReviewedActionView> actions) {
    /** None unless the Assistant has too many imported Actions to read one by one. */
    public static List<ActionGroup> of(List<ReviewedActionView> all) {
        if (all.size() <= Contract.MAX_LISTED || all.get(0).group().isEmpty()) {
            return List.of();
        }
        return all.stream()
                .collect(Collectors.groupingBy(
                        action -> action.group().orElseThrow(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> new ActionGroup(group.getKey(), group.getValue()))
                .toList();
    }

    public String counts() {
        long reads = actions.stream()
                .filter(action -> action.effect().equals(Effect.READ_ONLY.wireName()))
                .count();
        long writes = actions.size() - reads;
        long sensitive = actions.stream()
                .filter(action -> action.sensitive().orElse(false))
                .count();
        return reads
                + (reads == 1 ? " read, " : " reads, ")
                + writes
                + (writes == 1 ? " write" : " writes")
                + (sensitive > 0 ? ", " + sensitive + " sensitive" : "");
    }
}

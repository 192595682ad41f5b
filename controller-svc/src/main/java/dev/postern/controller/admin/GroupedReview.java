package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ReviewView;
import dev.postern.api.Views;
import dev.postern.review.ActionGroup;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.function.Supplier;

/** What the pages show in place of each Action's reach, when an imported Assistant has many. */
final class GroupedReview {
    private GroupedReview() {}

    /** Adds {@code groups} to a page's data if there are any, and otherwise {@code reach}. */
    static void addTo(ObjectNode data, ReviewView review, Narrowing narrowing, Supplier<ArrayNode> reach) {
        List<ActionGroup> groups = ActionGroup.of(review.actions());
        data.put("imported", review.assistant().creators().isEmpty());
        if (groups.isEmpty()) {
            data.set("reach", reach.get());
            return;
        }
        data.put("totals", new ActionGroup("", review.actions()).counts());
        List<String> only = narrowing.only().orElse(List.of());
        data.set(
                "singles",
                StrictJson.strings(only.stream()
                        .filter(id -> !id.startsWith(Narrowing.GROUP))
                        .toList()));
        for (ActionGroup group : groups) {
            data.withArrayProperty("groups")
                    .addObject()
                    .put("id", group.id())
                    .put("counts", group.counts())
                    .put("listed", only.isEmpty() || only.contains(Narrowing.GROUP + group.id()))
                    .set("actions", Views.toJson(group.actions()));
        }
    }
}

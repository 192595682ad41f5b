package dev.postern.review;

import static java.util.stream.Collectors.toMap;

import dev.postern.api.ChangeView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Collects the changes of an upgrade. */
final class Differences {
    private final List<ChangeView> changes = new ArrayList<>();

    void add(String subject, String description, boolean widens) {
        changes.add(new ChangeView(subject, description, widens));
    }

    /** Notes a value that differs, without showing it. */
    void changed(String subject, String what, Object before, Object after, boolean widens) {
        if (!before.equals(after)) {
            add(subject, what + " changed", widens);
        }
    }

    /** Notes a value that differs, and shows both. */
    void replaced(String subject, String what, String before, String after, boolean widens) {
        if (!before.equals(after)) {
            add(subject, what + " was " + before + " and is now " + after, widens);
        }
    }

    /** Notes the members gained, each a widening, and those lost. */
    void members(String subject, String what, List<String> before, List<String> after) {
        onlyIn(after, before).forEach(member -> add(subject, "gains " + what + " " + member, true));
        onlyIn(before, after).forEach(member -> add(subject, "loses " + what + " " + member, false));
    }

    /** Notes the items added, each a widening, and those removed, and compares those that stay. */
    <T> void items(
            String kind,
            String removal,
            List<T> before,
            List<T> after,
            Function<T, String> id,
            BiConsumer<T, T> compare) {
        Map<String, T> earlier = before.stream().collect(toMap(id, item -> item, (first, second) -> first));
        for (T item : after) {
            Optional.ofNullable(earlier.get(id.apply(item)))
                    .ifPresentOrElse(
                            old -> compare.accept(old, item), () -> add(kind + " " + id.apply(item), "is new", true));
        }
        onlyIn(before.stream().map(id).toList(), after.stream().map(id).toList())
                .forEach(gone -> add(kind + " " + gone, removal, false));
    }

    /** Widenings first. */
    List<ChangeView> sorted() {
        return changes.stream()
                .sorted(Comparator.comparing(change -> !change.widens()))
                .toList();
    }

    static <T> List<T> onlyIn(List<T> these, List<T> notThose) {
        Set<T> others = Set.copyOf(notThose);
        return these.stream().filter(each -> !others.contains(each)).toList();
    }
}

package dev.postern.spec.admission;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.Pins;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.value.InvalidValueException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The terms that a Captain sets on an install, beyond what its manifest says.
 *
 * @param only the Actions that are not hidden; absent for all of them
 * @param readOnly hides the mutating Actions, and lets the others send only GET and HEAD
 * @param allowPost the read_only Actions that may POST all the same, also with a credential
 * @param pins the values that route parameters may have
 * @param featured the Actions that are tools of their own, even in an Assistant that is too large to list
 */
public record Narrowing(
        Optional<List<String>> only,
        boolean readOnly,
        List<String> allowPost,
        Pins pins,
        List<String> featured,
        Bindings bindings) {
    /** In {@link #only}, it precedes the id of a group of imported Actions. */
    public static final String GROUP = "group:";

    public static final Narrowing NONE = new Narrowing(Optional.empty(), false, List.of());

    public Narrowing {
        if (only.filter(List::isEmpty).isPresent()) {
            throw new InvalidValueException("only must name at least one Action; clear_narrowing offers them all");
        }
        only = only.map(Narrowing::sorted);
        allowPost = sorted(allowPost);
        featured = sorted(featured);
        if (featured.size() > Contract.MAX_LISTED) {
            throw new InvalidValueException("at most " + Contract.MAX_LISTED + " Actions may be featured");
        }
    }

    public Narrowing(Optional<List<String>> only, boolean readOnly, List<String> allowPost, Pins pins) {
        this(only, readOnly, allowPost, pins, List.of(), Bindings.NONE);
    }

    public Narrowing(Optional<List<String>> only, boolean readOnly, List<String> allowPost) {
        this(only, readOnly, allowPost, Pins.NONE);
    }

    /** What an install asks for. Whatever it is silent on carries over, except {@code allowPost}, which widens. */
    public record Change(
            boolean clear,
            Optional<List<String>> only,
            Optional<Boolean> readOnly,
            List<String> allowPost,
            Pins pins,
            List<String> featured,
            Bindings bindings) {
        /** Asks for nothing new. */
        public static final Change CARRY_OVER =
                new Change(false, Optional.empty(), Optional.empty(), List.of(), Pins.NONE, List.of(), Bindings.NONE);

        /** Asks for {@code wanted}, whatever is installed. */
        public static Change to(Narrowing wanted) {
            return new Change(
                    true,
                    wanted.only(),
                    Optional.of(wanted.readOnly()),
                    wanted.allowPost(),
                    wanted.pins(),
                    wanted.featured(),
                    wanted.bindings());
        }

        public static Change of(Members request) {
            return new Change(
                    request.optionalBool("clear_narrowing").orElse(false),
                    request.has("only") ? Optional.of(request.texts("only")) : Optional.empty(),
                    request.optionalBool("read_only"),
                    request.has("allow_post") ? request.texts("allow_post") : List.of(),
                    request.has("pins") ? Pins.parse(request.texts("pins")) : Pins.NONE,
                    request.has("featured") ? request.texts("featured") : List.of(),
                    request.has("bindings") ? Bindings.parse(request.texts("bindings")) : Bindings.NONE);
        }

        public Change binding(Bindings resolved) {
            return new Change(clear, only, readOnly, allowPost, pins, featured, bindings.and(resolved));
        }

        public ObjectNode toJson() {
            ObjectNode json = StrictJson.object().put("clear_narrowing", clear);
            only.ifPresent(ids -> json.set("only", StrictJson.strings(ids)));
            readOnly.ifPresent(set -> json.put("read_only", set));
            return withOptional(json, pins, featured, bindings).set("allow_post", StrictJson.strings(allowPost));
        }

        public Narrowing applyTo(Narrowing installed) {
            Narrowing carried = clear ? NONE : installed;
            return new Narrowing(
                    only.or(carried::only),
                    readOnly.orElse(carried.readOnly()),
                    allowPost,
                    carried.pins().updatedBy(pins),
                    featured.isEmpty() ? carried.featured() : featured,
                    carried.bindings().and(bindings).withoutRemoved());
        }
    }

    public static Narrowing fromJson(JsonNode json) {
        return Change.of(Members.of(json, "only", "read_only", "allow_post", "pins", "featured", "bindings"))
                .applyTo(NONE);
    }

    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object();
        only.ifPresent(ids -> json.set("only", StrictJson.strings(ids)));
        return withOptional(json, pins, featured, bindings)
                .put("read_only", readOnly)
                .set("allow_post", StrictJson.strings(allowPost));
    }

    private static ObjectNode withOptional(ObjectNode json, Pins pins, List<String> featured, Bindings bindings) {
        if (!bindings.equals(Bindings.NONE)) {
            json.set("bindings", StrictJson.strings(bindings.texts()));
        }
        if (!featured.isEmpty()) {
            json.set("featured", StrictJson.strings(featured));
        }
        return pins.equals(Pins.NONE) ? json : json.set("pins", StrictJson.strings(pins.texts()));
    }

    public boolean shows(ActionContract action) {
        return lists(action) && !(readOnly && action.needsToWrite());
    }

    /** Whether {@link #only} leaves the Action in. */
    public boolean lists(ActionContract action) {
        return only.map(ids -> Collections.binarySearch(ids, action.id()) >= 0
                        || action.operation()
                                .filter(own -> Collections.binarySearch(ids, GROUP + own.group()) >= 0)
                                .isPresent())
                .orElse(true);
    }

    /** Whether an Action may send a write that has this method. */
    public boolean allowsWrite(ActionContract action, Method method) {
        return action.effect() == Effect.READ_ONLY
                ? method == Method.POST && allowPost.contains(action.id())
                : !readOnly;
    }

    /** The limits of both this and {@code other} on what is sent, but the pins and bindings of {@code other} alone. */
    public Narrowing within(Narrowing other) {
        return new Narrowing(
                only,
                readOnly || other.readOnly,
                allowPost.stream().filter(other.allowPost::contains).toList(),
                other.pins,
                other.featured,
                other.bindings);
    }

    public void requireFits(Policy policy) {
        Map<String, Effect> actions =
                policy.contract().actions().stream().collect(toMap(ActionContract::id, ActionContract::effect));
        if (!actions.keySet().containsAll(featured)) {
            throw new InvalidValueException(
                    "featured (--feature), whether given now or carried over, names an Action that this version lacks; name others, or lift it with clear_narrowing (--clear-narrowing)");
        }
        requireFits(
                actions,
                policy.contract().actions().stream()
                        .flatMap(action -> action.operation().stream())
                        .map(own -> GROUP + own.group())
                        .collect(toSet()));
        Set<String> names = policy.routes().map(RouteTable::parameterNames).orElse(Set.of());
        if (!names.containsAll(pins.values().keySet())) {
            throw new InvalidValueException(
                    "a pin (--pin), whether given now or carried over, names a parameter that no route of this version has; "
                            + (names.isEmpty()
                                    ? "its author can name parameters in postern.toml"
                                    : "choose from " + names.stream().limit(40).toList())
                            + ", or lift the pins with clear_narrowing (--clear-narrowing)");
        }
    }

    /** Throws {@link InvalidValueException} unless every id fits a version with these Actions. */
    private void requireFits(Map<String, Effect> actions, Set<String> groups) {
        if (!only.orElse(List.of()).stream().allMatch(id -> actions.containsKey(id) || groups.contains(id))) {
            throw new InvalidValueException("only (--only), whether given now or carried over from the installed"
                    + " version, names an Action that this version lacks; choose from "
                    + sorted(List.copyOf(
                            actions.size() > Contract.MAX_LISTED && !groups.isEmpty() ? groups : actions.keySet()))
                    + ", or lift it with clear_narrowing (--clear-narrowing)");
        }
        List<String> reads = sorted(actions.keySet().stream()
                .filter(id -> actions.get(id) == Effect.READ_ONLY)
                .toList());
        if (!reads.containsAll(allowPost)) {
            throw new InvalidValueException("allow_post (--allow-post) may name only this version's read_only Actions: "
                    + reads.stream().limit(Contract.MAX_LISTED).toList());
        }
    }

    private static List<String> sorted(List<String> ids) {
        return ids.stream().distinct().sorted().toList();
    }

    /** Whether this offers and allows nothing that {@code other} does not. */
    public boolean isWithin(Narrowing other) {
        return (readOnly || !other.readOnly)
                && other.allowPost.containsAll(allowPost)
                && pins.isWithin(other.pins)
                && bindings.differences(other.bindings).isEmpty()
                && other.only
                        .map(offered -> only.filter(offered::containsAll).isPresent())
                        .orElse(true);
    }
}

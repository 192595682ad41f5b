package dev.postern.spec.admission;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Method;
import dev.postern.spec.route.Pins;
import dev.postern.spec.route.RouteTable;
import dev.postern.spec.value.InvalidValueException;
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
 */
public record Narrowing(Optional<List<String>> only, boolean readOnly, List<String> allowPost, Pins pins) {
    public static final Narrowing NONE = new Narrowing(Optional.empty(), false, List.of());

    public Narrowing {
        if (only.filter(List::isEmpty).isPresent()) {
            throw new InvalidValueException("only must name at least one Action; clear_narrowing offers them all");
        }
        only = only.map(Narrowing::sorted);
        allowPost = sorted(allowPost);
    }

    public Narrowing(Optional<List<String>> only, boolean readOnly, List<String> allowPost) {
        this(only, readOnly, allowPost, Pins.NONE);
    }

    /** What an install asks for. Whatever it is silent on carries over, except {@code allowPost}, which widens. */
    public record Change(
            boolean clear, Optional<List<String>> only, Optional<Boolean> readOnly, List<String> allowPost, Pins pins) {
        /** Asks for nothing new. */
        public static final Change CARRY_OVER =
                new Change(false, Optional.empty(), Optional.empty(), List.of(), Pins.NONE);

        /** Asks for {@code wanted}, whatever is installed. */
        public static Change to(Narrowing wanted) {
            return new Change(true, wanted.only(), Optional.of(wanted.readOnly()), wanted.allowPost(), wanted.pins());
        }

        public static Change of(Members request) {
            return new Change(
                    request.optionalBool("clear_narrowing").orElse(false),
                    request.has("only") ? Optional.of(request.texts("only")) : Optional.empty(),
                    request.optionalBool("read_only"),
                    request.has("allow_post") ? request.texts("allow_post") : List.of(),
                    request.has("pins") ? Pins.parse(request.texts("pins")) : Pins.NONE);
        }

        public ObjectNode toJson() {
            ObjectNode json = StrictJson.object().put("clear_narrowing", clear);
            only.ifPresent(ids -> json.set("only", StrictJson.strings(ids)));
            readOnly.ifPresent(set -> json.put("read_only", set));
            return withPins(json, pins).set("allow_post", StrictJson.strings(allowPost));
        }

        public Narrowing applyTo(Narrowing installed) {
            Narrowing carried = clear ? NONE : installed;
            return new Narrowing(
                    only.or(carried::only),
                    readOnly.orElse(carried.readOnly()),
                    allowPost,
                    carried.pins().updatedBy(pins));
        }
    }

    public static Narrowing fromJson(JsonNode json) {
        return Change.of(Members.of(json, "only", "read_only", "allow_post", "pins"))
                .applyTo(NONE);
    }

    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object();
        only.ifPresent(ids -> json.set("only", StrictJson.strings(ids)));
        return withPins(json, pins).put("read_only", readOnly).set("allow_post", StrictJson.strings(allowPost));
    }

    private static ObjectNode withPins(ObjectNode json, Pins pins) {
        return pins.equals(Pins.NONE) ? json : json.set("pins", StrictJson.strings(pins.texts()));
    }

    public boolean shows(ActionContract action) {
        return shows(action.id(), action.effect());
    }

    public boolean shows(String action, Effect effect) {
        return only.map(ids -> ids.contains(action)).orElse(true) && (!readOnly || effect == Effect.READ_ONLY);
    }

    /** Whether an Action may send a write that has this method. */
    public boolean allowsWrite(ActionContract action, Method method) {
        return action.effect() == Effect.READ_ONLY
                ? method == Method.POST && allowPost.contains(action.id())
                : !readOnly;
    }

    /** The limits of both this and {@code other} on what is sent, but the pins of {@code other} alone. */
    public Narrowing within(Narrowing other) {
        return new Narrowing(
                only,
                readOnly || other.readOnly,
                allowPost.stream().filter(other.allowPost::contains).toList(),
                other.pins);
    }

    public void requireFits(Policy policy) {
        requireFits(policy.contract().actions().stream().collect(toMap(ActionContract::id, ActionContract::effect)));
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
    public void requireFits(Map<String, Effect> actions) {
        if (!actions.keySet().containsAll(only.orElse(List.of()))) {
            throw new InvalidValueException("only (--only), whether given now or carried over from the installed"
                    + " version, names an Action that this version lacks; choose from "
                    + sorted(List.copyOf(actions.keySet())) + ", or lift it with clear_narrowing (--clear-narrowing)");
        }
        List<String> reads = sorted(actions.keySet().stream()
                .filter(id -> actions.get(id) == Effect.READ_ONLY)
                .toList());
        if (!reads.containsAll(allowPost)) {
            throw new InvalidValueException(
                    "allow_post (--allow-post) may name only this version's read_only Actions: " + reads);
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
                && other.only
                        .map(offered -> only.filter(offered::containsAll).isPresent())
                        .orElse(true);
    }
}

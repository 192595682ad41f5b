package dev.postern.spec.authority;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Bindings;
import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Pins;
import dev.postern.spec.rule.AgentRules;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.TeamId;
import java.util.List;
import java.util.Optional;

/**
 * What the controller vouches for about one attempt. Hosts and routes are not part of it: egress-svc reads those from
 * the artifact that {@code digest} names.
 *
 * @param authorized whether the transcript holds the Action's Authorization
 * @param narrowing the install's limits on what is sent
 * @param held the ids of the Action's Stored Inputs that had a value when the attempt began
 * @param rules the Team's rules that bear on the call, and its approvals
 */
public record AttemptContext(
        TeamId team,
        Digest digest,
        String action,
        String operationId,
        boolean authorized,
        Narrowing narrowing,
        List<String> held,
        AgentRules rules) {
    public AttemptContext {
        held = List.copyOf(held);
    }

    public AttemptContext(
            TeamId team,
            Digest digest,
            String action,
            String operationId,
            boolean authorized,
            Narrowing narrowing,
            List<String> held) {
        this(team, digest, action, operationId, authorized, narrowing, held, AgentRules.NONE);
    }

    public static AttemptContext fromJson(JsonNode json) {
        Members members = Members.of(
                json,
                "team",
                "digest",
                "action",
                "operation_id",
                "authorized",
                "read_only",
                "allow_post",
                "held",
                "pins",
                "bindings",
                "rules");
        return new AttemptContext(
                new TeamId(members.text("team")),
                new Digest(members.text("digest")),
                members.text("action"),
                members.text("operation_id"),
                members.bool("authorized"),
                new Narrowing(
                        Optional.empty(),
                        members.bool("read_only"),
                        members.bool("allow_post") ? List.of(members.text("action")) : List.of(),
                        members.has("pins") ? Pins.parse(members.texts("pins")) : Pins.NONE,
                        List.of(),
                        members.has("bindings") ? Bindings.parse(members.texts("bindings")) : Bindings.NONE),
                members.texts("held"),
                members.has("rules") ? AgentRules.fromJson(members.object("rules")) : AgentRules.NONE);
    }

    public ObjectNode toJson() {
        ObjectNode json = StrictJson.object();
        if (!narrowing.pins().equals(Pins.NONE)) {
            json.set("pins", StrictJson.strings(narrowing.pins().texts()));
        }
        if (!narrowing.bindings().equals(Bindings.NONE)) {
            json.set("bindings", StrictJson.strings(narrowing.bindings().texts()));
        }
        if (!rules.equals(AgentRules.NONE)) {
            json.set("rules", rules.toJson());
        }
        return json.put("team", team.value())
                .put("digest", digest.value())
                .put("action", action)
                .put("operation_id", operationId)
                .put("authorized", authorized)
                .put("read_only", narrowing.readOnly())
                .put("allow_post", narrowing.allowPost().contains(action))
                .set("held", StrictJson.strings(held));
    }

    /** The same attempt, allowed no more than {@code now} allows. */
    public AttemptContext within(Narrowing now) {
        return new AttemptContext(team, digest, action, operationId, authorized, narrowing.within(now), held, rules);
    }

    public AttemptContext under(AgentRules others) {
        return new AttemptContext(team, digest, action, operationId, authorized, narrowing, held, others);
    }
}

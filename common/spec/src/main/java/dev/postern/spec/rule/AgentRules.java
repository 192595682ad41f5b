package dev.postern.spec.rule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.Effect;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is left of a Team's rules once the agent, the Action, its input and the counts are known: all that egress-svc
 * needs in order to judge the request that leaves.
 *
 * @param asksByDefault whether a write that no rule matches needs an approval
 * @param approved whether a person has approved the operation, which answers all but the rules about requests
 * @param approvedRequest the {@link ProviderRequest#digest} of a request that a person has approved
 */
public record AgentRules(
        List<AccessRule> rules, boolean asksByDefault, boolean approved, Optional<Digest> approvedRequest) {
    public static final AgentRules NONE = new AgentRules(List.of(), false, false, Optional.empty());

    /** For a call on which the Team's own rules were not consulted. */
    public static final AgentRules REFUSING = new AgentRules(
            List.of(RuleReader.read(StrictJson.object().put("verdict", "deny"))), false, false, Optional.empty());

    public AgentRules {
        rules = List.copyOf(rules);
    }

    public Ruling judge(Verdict.Admitted call) {
        RequestFields fields = new RequestFields(call);
        return among(rules.stream().filter(rule -> rule.matches(fields)), call);
    }

    Ruling among(Stream<AccessRule> matching, Verdict.Admitted call) {
        boolean exact = approvedRequest
                .filter(digest -> digest.equals(call.request().digest()))
                .isPresent();
        return Ruling.strictest(
                matching.filter(
                        rule -> rule.decision() != Decision.ASK || !(exact || (approved && !rule.isAboutRequests()))),
                asksByDefault && call.effect() == Effect.MUTATING && !approved && !exact);
    }

    public static AgentRules fromJson(JsonNode json) {
        Members members = Members.of(json, "list", "asks_by_default", "approved", "approved_request");
        return new AgentRules(
                members.array("list").stream().map(RuleReader::trusting).toList(),
                members.bool("asks_by_default"),
                members.bool("approved"),
                members.optionalText("approved_request").map(Digest::new));
    }

    public ObjectNode toJson() {
        ObjectNode json =
                StrictJson.object().put("asks_by_default", asksByDefault).put("approved", approved);
        approvedRequest.ifPresent(digest -> json.put("approved_request", digest.value()));
        json.putArray("list")
                .addAll(rules.stream()
                        .map(rule -> rule.toJson().put("id", rule.id()))
                        .toList());
        return json;
    }
}

package dev.postern.spec.rule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.admission.Notes;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.route.Pins;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperationRulesTest {
    private static final JsonNode INPUT = Notes.json("{'book':'work','tags':['a','b'],'n':5.0}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                        | GET /repos/a/b          | ``                          | ALLOW
            ``                                                        | POST /repos/a/b/x       | ``                          | ASK
            'allow','route':'POST /repos/*/*/x'                       | POST /repos/a/b/x       | ``                          | ALLOW
            'allow','route':'POST /repos/*/*/x'                       | POST /repos/a/b/X       | ``                          | ASK
            'deny','route':'POST /repos/*/*/x'                        | POST /repos/a/b/X       | ``                          | DENY
            'deny','route':'POST /repos/*/*/x'                        | POST /repos/a/b/%2578   | ``                          | DENY
            'deny','route':'POST /repos/*/*/x'                        | POST /repos/a/b/x.json  | ``                          | DENY
            'deny','route':'POST /repos/*/*/x'                        | POST /repos/a%2Fc/b/x   | ``                          | DENY
            'deny','route':'DELETE /repos/**'                         | DELETE /repos/a/b/c/d   | ``                          | DENY
            'deny','route':'* https://other.example.com/**'           | GET /repos/a/b          | ``                          | ALLOW
            'ask','route':'/repos/{who}/*','where':'path.who=a'       | GET /repos/A/b          | ``                          | ASK
            'allow'},{'verdict':'ask','writes':true                   | POST /repos/a/b/x       | ``                          | ASK
            'ask'},{'verdict':'deny'                                  | GET /repos/a/b          | ``                          | DENY
            'deny','agent':'BOT'                                      | GET /repos/a/b          | ``                          | DENY
            'deny','agent':'other'                                    | GET /repos/a/b          | ``                          | ALLOW
            'deny','action':'count-*','until':'2030-01-01'            | GET /repos/a/b          | ``                          | ALLOW
            'deny','action':'count-*','until':'2030-01-01T00:01'      | GET /repos/a/b          | ``                          | DENY
            'deny','unless':['path.owner=a','path.repo=b']            | GET /repos/a/b          | ``                          | ALLOW
            'deny','unless':['path.owner=a','path.repo=b']            | GET /repos/a/c          | ``                          | DENY
            'deny','unless':['path.repo=b','path.repo=c']             | GET /repos/a/c          | ``                          | ALLOW
            'deny','unless':['input.book=home','path.repo=b']         | GET /repos/a/b          | ``                          | DENY
            'deny','unless':['input.book=work','path.repo=b']         | GET /repos/a/b          | ``                          | ALLOW
            'allow','where':['input.n=5','input.tags=a','input.tags=b'] | POST /repos/a/b/x     | ``                          | ALLOW
            'allow','where':'input.tags=a'                            | POST /repos/a/b/x       | ``                          | ASK
            'deny','where':'input.tags=B'                             | GET /repos/a/b          | ``                          | DENY
            'allow','where':'body.base.ref=dev/*'                     | POST /repos/a/b/x       | {'base':{'ref':'dev/1'}}    | ALLOW
            'allow','where':'body.base.ref=dev/*'                     | POST /repos/a/b/x       | base[ref]=dev%2F1           | ALLOW
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | {}                          | ASK
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | {'b':'dev','B':'main'}      | ASK
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | {'b':'dev','b':'dev'}       | ASK
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | {'b':[]}                    | ASK
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | b=dev&b=dev                 | ASK
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | b[]=dev&b[]=dev             | ALLOW
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x       | x=1;b=main&b=dev            | ASK
            'allow','where':'body.b=dev'                              | POST /repos/a/b/x?b=main | b=dev                      | ASK
            'allow','where':'body.to.id=1'                            | POST /repos/a/b/x       | {'to':[{'id':1},{'x':2}]}   | ASK
            'allow','where':'body.to.id=1'                            | POST /repos/a/b/x       | to[0][id]=1&to[1][x]=2      | ASK
            'allow','unless':'body.b=main'                            | POST /repos/a/b/x       | {'b':'dev'}                 | ALLOW
            'allow','unless':'body.b=main'                            | POST /repos/a/b/x       | {'b':'MAIN'}                | ASK
            'allow','unless':'body.b=main'                            | POST /repos/a/b/x       | {}                          | ASK
            'deny','where':'body.b=main'                              | POST /repos/a/b/x       | {}                          | ASK
            'deny','where':'body.b=main'                              | POST /repos/a/b/x       | {'b':['dev','Main ']}       | DENY
            'deny','where':'body.b=main'                              | POST /repos/a/b/x       | {'B':'dev'}                 | DENY
            'deny','where':'body.b=main'                              | POST /repos/a/b/x       | unlabelled                  | DENY
            'deny','where':'query.state=all'                          | GET /repos/a/b?st%61te=ALL | ``                       | DENY
            'deny','unless':'query.state=open'                        | GET /repos/a/b          | ``                          | DENY
            """)
    void onCall_rules_giveTheStricterVerdictInDoubt(String rules, String request, String body, Decision expected) {
        OperationRules operation =
                Judged.operation(Judged.rules(rules.isEmpty() ? "" : "{'verdict':" + rules + "}"), INPUT, true);

        assertThat(Judged.decide(operation, Judged.frame(request, body), Pins.NONE))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'allow','agent':'other'                                                        | ASK   | false
            'allow','writes':true                                                          | ALLOW | false
            'deny','where':'input.book=w*'                                                 | DENY  | false
            'deny','route':'POST /repos/*/*/merge'                                         | ALLOW | true
            'deny','route':'PUT /repos/*/*/merge'                                          | ASK   | false
            'ask','where':['input.book=home','body.x=1']                                   | ASK   | false
            'deny','route':'POST /**'},{'verdict':'deny','route':'DELETE /**'              | DENY  | true
            """)
    void beforeAttempt_asksLater_onlyWhereARuleAboutRequestsCouldApply(String rules, Decision expected, boolean later) {
        OperationRules operation = Judged.operation(Judged.rules("{'verdict':" + rules + "}"), INPUT, true);

        assertThat(operation.beforeAttempt(false, Judged.UNUSED).decision()).isEqualTo(expected);
        assertThat(operation.asksAboutRequests()).isEqualTo(later);
    }

    @Test
    void approval_ofOneRequest_admitsThoseBytesAlone() {
        JsonNode approved = Judged.frame("POST /repos/a/b/merge", "{'how':'squash'}");
        Verdict.Admitted call = (Verdict.Admitted) Judged.enforce(approved, Pins.NONE, AgentRules.NONE);
        AgentRules rules = Judged.operation(
                        Judged.rules("{'verdict':'ask','route':'POST /repos/*/*/merge'}"), INPUT, true)
                .onCall(call, true, Optional.of(call.request().digest()), Judged.UNUSED)
                .rules();

        assertThat(Judged.enforce(approved, Pins.NONE, rules)).isInstanceOf(Verdict.Admitted.class);
        assertThat(Judged.enforce(Judged.frame("POST /repos/a/b/merge", "{'how':'force'}"), Pins.NONE, rules)
                        .reason())
                .contains("needs an approval");
    }

    @Test
    void addingADenyAnAskOrAPin_neverAdmitsMore() {
        Random random = new Random(18);
        Map<Decision, Integer> seen = new EnumMap<>(Decision.class);
        for (int round = 0; round < 4_000; round++) {
            RuleSet before =
                    RuleSet.of(Stream.generate(() -> rule(random, pick(random, "allow", "allow", "ask", "deny")))
                            .limit(random.nextInt(4))
                            .toList());
            RuleSet after = random.nextInt(4) == 0 ? before : before.plus(rule(random, pick(random, "ask", "deny")));
            Pins pins = random.nextInt(4) == 0 ? Pins.parse(List.of("owner=a")) : Pins.NONE;
            Pins more = random.nextBoolean()
                    ? pins
                    : pins.updatedBy(Pins.parse(List.of(pick(random, "repo=a", "kind=b", "path=a/b"))));
            String method = pick(random, "GET", "POST", "DELETE");
            JsonNode frame = Judged.frame(
                    method + " /repos/" + value(random) + "/" + value(random)
                            + (method.equals("GET") ? "" : "/" + value(random))
                            + pick(random, "", "", "?q=a", "?q=a&Q=b"),
                    pick(random, "", "{'q':'a'}", "{'q':['a','b']}", "q=b", "?"));
            boolean confirm = random.nextBoolean();

            Decision was = strictest(Judged.operation(before, INPUT, confirm), frame, pins);

            assertThat(strictest(Judged.operation(after, INPUT, confirm), frame, more))
                    .as("%s after %s", frame, after.toJson())
                    .isGreaterThanOrEqualTo(was);
            seen.merge(was, 1, Integer::sum);
        }
        assertThat(seen)
                .hasSize(3)
                .allSatisfy((decision, count) -> assertThat(count).isGreaterThan(400));
    }

    /** The Team's default is about writes, wherever it is asked. */
    private static Decision strictest(OperationRules rules, JsonNode frame, Pins pins) {
        Ruling first = rules.beforeAttempt(false, Judged.UNUSED);
        return Collections.max(List.of(
                first.decision() == Decision.DENY ? Decision.DENY : Decision.ALLOW, Judged.decide(rules, frame, pins)));
    }

    private static AccessRule rule(Random random, String verdict) {
        ObjectNode json = StrictJson.object().put("verdict", verdict).put("writes", random.nextInt(4) == 0);
        if (random.nextBoolean()) {
            json.put(
                    "route",
                    pick(random, "GET", "POST", "*")
                            + pick(random, " /**", " /repos/a/*", " /repos/*/*/b", " /repos/{owner}/**"));
        }
        for (String list : List.of("where", "unless")) {
            Stream.generate(() -> pick(random, "path.owner", "path.kind", "query.q", "body.q", "input.tags")
                            + pick(random, "=a", "=b", "=*"))
                    .limit(random.nextInt(5) / 2)
                    .forEach(json.putArray(list)::add);
        }
        return RuleReader.read(json);
    }

    private static String value(Random random) {
        return pick(random, "a", "a", "b", "A", "%61", "a%2Fb");
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

package dev.postern.spec.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.spec.admission.Notes;
import org.junit.jupiter.api.Test;

class RuleFileTest {
    private static final RuleSet RULES = Judged.rules("""
            {'verdict':'allow','agent':'Büro-Bot','assistant':'gitea','action':'comment','times':5,'per':'60m','until':'2030-01-01T01:00+01:00'},
            {'verdict':'ask','route':'post /repos/*/*/pulls/*/merge','where':['body.Do=re*','body.Do=a\\\\*#']},
            {'verdict':'deny','writes':true,'unless':['path.owner=acme','path.repo=app']}""");

    @Test
    void write_thenSavedOnWindows_readsAsTheSameRules() {
        String text = "\uFEFF" + String.join("\r\n", RuleFile.write(RULES.rules()));

        assertThat(RuleFile.read("rules.toml", text.getBytes(UTF_8))).isEqualTo(RULES.rules());
        assertThat(RULES.rules())
                .map(AccessRule::sentence)
                .containsExactly(
                        "Büro-Bot may use the Action comment of gitea without asking, up to 5 uses in 1h, until 2030-01-01T00:00:00Z.",
                        "Every agent needs an approval to send POST /repos/*/*/pulls/*/merge when body.Do matches \"re*\" or \"a\\*#\".",
                        "No agent may write, unless path.owner is \"acme\" and path.repo is \"app\".");
    }

    @Test
    void read_mistakes_areAllNamedByLine() {
        byte[] file = """
                [[rule]]
                verdict = "permit"
                agnet = "bot"

                [[rule]]
                verdict = "deny"
                route = "POST repos"
                where = ["owner=acme"]
                times = 0
                until = "8h"
                """.getBytes(UTF_8);

        assertThat(Notes.findings(() -> RuleFile.read("rules.toml", file)))
                .map(finding ->
                        finding.line().getAsInt() + " " + finding.message().split(" must| is", -1)[0])
                .containsExactlyInAnyOrder(
                        "2 rule[0].verdict",
                        "3 rule[0].agnet",
                        "7 rule[1].route",
                        "8 rule[1].where",
                        "9 rule[1].times",
                        "5 rule[1].per",
                        "10 rule[1].until");
    }
}

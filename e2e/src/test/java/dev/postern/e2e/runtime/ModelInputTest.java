package dev.postern.e2e.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Fixture;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Team;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Input as models really send it. */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ModelInputTest {
    private final Team team;

    ModelInputTest(Space space) {
        team = space.newTeam();
        team.install(Fixture.named("echo").action("say", """
                from typing import TypedDict
                from shimpz import action

                class Said(TypedDict):
                    text: str

                @action(description="Say.", effect="read_only")
                async def run(pulls: list[int], ratio: float, text: str) -> Said:
                    return {"text": f"{pulls} {ratio} {text}"}
                """));
    }

    @Test
    void wholeNumberWithAFraction_isAnIntegerOnlyWhereOneIsDeclared() {
        assertThat(say("").<String>path("result.text")).isEqualTo("[5] 2.0 ");
    }

    @Test
    void textOutsideAscii_isMeasuredInUtf8_bothWays() {
        String text = "語".repeat(150_000);
        assertThat(say(text).<String>path("result.text")).isEqualTo("[5] 2.0 " + text);
    }

    private Response say(String text) {
        return team.invoke("echo", "say", Map.of("pulls", List.of(5.0), "ratio", 2.0, "text", text));
    }
}

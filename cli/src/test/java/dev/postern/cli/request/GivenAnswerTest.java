package dev.postern.cli.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.cli.console.Console;
import dev.postern.cli.console.SecretEntry;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class GivenAnswerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            confirmation   | --approve           | true
            approval       | --deny              | false
            auth:totp      | --deny              | false
            input:text     | --value=false       | "false"
            input:select   | --value=            | ""
            input:choices  | --value=a,b --value=c | ["a,b","c"]
            input:choices  | --value=            | []
            """)
    void value_optionThatFitsTheKind_isTheAnswer(String kind, String options, String answer) throws IOException {
        assertThat(value(kind, options)).isEqualTo(StrictJson.parse(answer));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            approval       | --value=hunter2           | --approve
            input:text     | --approve                 | one --value
            input:choice   | --value=hunter2 --value=b | one --value
            auth:password  | --approve                 | never in an argument
            auth:password  | --value=hunter2           | never in an argument
            auth:totp      | --value=hunter2           | never in an argument
            input:password | --value=hunter2           | never in an argument
            approval       | --approve --deny          | only one of
            """)
    void value_optionThatDoesNotFit_saysWhatWould(String kind, String options, String advice) {
        assertThatThrownBy(() -> value(kind, options))
                .hasMessageContaining(advice)
                .hasMessageNotContaining("hunter2");
    }

    private static JsonNode value(String kind, String options) throws IOException {
        GivenAnswer given = CommandLine.populateCommand(new GivenAnswer(), options.split(" ", -1));
        given.requireAtMostOne();
        return given.value(
                RequestTextTest.asking(StrictJson.object()).withKind(kind), new SecretEntry(new Console(false)));
    }
}

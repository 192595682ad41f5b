package dev.postern.e2e.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.e2e.harness.Reply;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.UsesSpace;
import io.restassured.response.Response;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What of an Action's last frame reaches its caller. The code under test is handed the secret, as if it had leaked. */
@UsesSpace
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TerminalFrameTest {
    private final Space space;
    private final RawAssistant raw;

    TerminalFrameTest(Space space) {
        this.space = space;
        this.raw = RawAssistant.install(space);
    }

    @BeforeEach
    void reset() {
        space.provider().reset();
        // Each leak counts toward a suspension, which would refuse the next case.
        raw.team()
                .captain()
                .post(raw.team().path("/assistants/raw/resume"))
                .then()
                .statusCode(200);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            pass                                                           | without a terminal frame
            emit([1])                                                      | is not a result
            emit({'type': 'other', 'result': {'text': 'leak'}})            | is not a result
            emit({'type': 'result', 'result': {'text': 'leak'}, 'x': 1})   | is not a result
            emit({'type': 'result', 'result': 'leak'})                     | is not a result
            result(7)                                                      | output schema
            result('leak', leak=1)                                         | output schema
            result('leak', numbers=[0] * 4094)                             | over 4096 values
            result('leak', numbers=json.loads('[' * 40 + ']' * 40))        | deeper than 32
            result('leak ' + secret)                                       | held
            result('leak', **{secret: 1})                                  | held
            emit({'type': 'request', 'request': {'kind': secret}})         | held
            fetch('GET', '/'); emit({'type': 'request', 'request': {}})    | after a provider call
            emit({'type': 'request', 'request': {'kind': 'leak'}})         | request is malformed
            emit({'type': 'stored_input_rejected', 'stored_input': 'leak'})| did not hold
            emit({'type': 'failure', 'failure': {'message': 'leak'}})      | failure
            fail('leak', http_status=99)                                   | http_status
            fail('leak' + chr(27))                                         | message
            fail('leak' * 513)                                             | message
            """)
    void policyFault_passesNothingOfTheFrameOn(String code, String reason) {
        Response response = runKnowingTheSecret(code);

        assertThat(response.statusCode()).isEqualTo(502);
        assertThat(response.<String>path("code")).isEqualTo("policy-fault");
        assertThat(response.<String>path("detail")).contains(reason);
        assertThat(response.asString()).doesNotContain("leak", raw.secret());
    }

    @Test
    void result_withExactly4096Values_isAcceptedAndJournalled() {
        Response response = raw.run("result(numbers=[0] * 4093)");

        assertThat(response.<List<?>>path("result.numbers")).hasSize(4093);
        assertThat(raw.team().operation(response.path("operation_id")).<Object>path("result"))
                .isEqualTo(response.path("result"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'got ' + secret.upper() + '!'                       | got [REDACTED]!
            'hex ' + secret.encode().hex()                      | hex [REDACTED]
            'sent Bearer abc123 twice'                          | sent [REDACTED] twice
            'see https://user:pw@example.com/a'                 | see https://[REDACTED]@example.com/a
            'password=swordfish now'                            | password=[REDACTED] now
            """)
    void failure_isRedactedForItsCaller(String message, String redacted) {
        Response response = runKnowingTheSecret("fail(" + message + ")");

        assertThat(response.<String>path("code")).isEqualTo("action-failed");
        assertThat(response.<String>path("failure.message")).isEqualTo(redacted);
        assertThat(response.<Boolean>path("failure.redacted")).isTrue();
    }

    @Test
    void failure_endingInARightOrAWrongPartialGuess_looksTheSame() {
        String right = raw.secret().substring(0, 20);
        String wrong = right.substring(0, 19) + "z";

        Map<String, Object> afterRight = raw.run("fail('" + right + "')").path("failure");
        Map<String, Object> afterWrong = raw.run("fail('" + wrong + "')").path("failure");

        assertThat(afterRight.remove("message")).isEqualTo(right);
        assertThat(afterWrong.remove("message")).isEqualTo(wrong);
        assertThat(afterRight).isEqualTo(afterWrong);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            fetch(); fail('x')                       | no_effect
            fetch('POST', '/elsewhere'); fail('x')   | no_effect
            fetch('POST', '/notes'); fail('x')       | uncertain
            fetch('POST', '/notes'); os._exit(1)     | uncertain
            """)
    void failedOperation_isUncertainOnlyIfAWriteMayHaveLeft(String code, String outcome) {
        Response response = raw.run(code);

        assertThat(response.<String>path("outcome")).isEqualTo(outcome);
        assertThat(raw.team().operation(response.path("operation_id")).<String>path("status"))
                .isEqualTo(outcome);
    }

    @Test
    void storedInputRejected_deletesThatValue() {
        RawAssistant own = RawAssistant.install(space);

        Response response = own.run("emit({'type': 'stored_input_rejected', 'stored_input': 'notes-key'})");

        assertThat(response.<String>path("code")).isEqualTo("stored-input-rejected");
        assertThat(own.run("result(fetch()['error'])").<String>path("result.text"))
                .isEqualTo("credential-missing");
    }

    @Test
    void canary_echoedByEveryone_isInNoLogAuditRecordOrRow() throws SQLException {
        space.provider().on("/notes/1", Reply.json(200, "\"" + raw.secret() + "\""));

        assertThat(raw.run("result(fetch()['error'])").<String>path("result.text"))
                .isEqualTo("failed");
        for (String code : List.of(
                "result(secret)",
                "fail(secret, response_excerpt=secret, error_type=secret)",
                "os.write(2, secret.encode())",
                "out(secret)",
                "fetch('GET', '/' + secret + '/..?' + secret, headers=[[secret, secret]]); result()")) {
            raw.team().captain().post(raw.team().path("/assistants/raw/resume"));
            assertThat(runKnowingTheSecret(code).asString()).doesNotContain(raw.secret(), "credential-suspended");
        }

        assertThat(space.provider().requests().get(0).header("X-Key")).hasValue(raw.secret());
        assertThat(space.allLogs()).doesNotContain(raw.secret());
        assertThat(space.everyRow()).contains(raw.digest()).doesNotContain(raw.secret());
    }

    private Response runKnowingTheSecret(String code) {
        return raw.run("secret = '" + raw.secret() + "'\n" + code);
    }
}

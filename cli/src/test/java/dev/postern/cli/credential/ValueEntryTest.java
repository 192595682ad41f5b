package dev.postern.cli.credential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.ServiceView;
import dev.postern.cli.CommandException;
import dev.postern.spec.json.StrictJson;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueEntryTest {
    private static final ServiceListing SERVICE = listing(StrictJson.parse("""
            {"credential_form": {"schema_version": 1, "owner_scope": "capsule", "cardinality": "one", "profiles": [
              {"id": "login", "kind": "oauth2-authorization-code", "title": "Log in", "adapter_id": "example",
               "scopes": ["read"], "pkce": "S256"},
              {"id": "key", "kind": "secret-fields", "title": "Key", "fields": [
                {"id": "token", "type": "secret", "format": "api-key", "label": "Token", "required": true,
                 "write_only": true, "min_length": 6, "max_length": 8}]}]}}
            """));

    @ParameterizedTest
    @ValueSource(strings = {"{\"token\":\"canary\"}", "\uFEFF{\r\n  \"token\": \"canary\"\r\n}\r\n"})
    void parse_asEditorsSaveIt_isTheSame(String piped) {
        assertThat(parse(piped)).isEqualTo(StrictJson.object().put("token", "canary"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                  | one JSON object with the members [token]
            canary                              | one JSON object with the members [token]
            {"token":canary}                    | one JSON object with the members [token]
            ["canary"]                          | no members but [token]
            {"canary":"canary"}                 | no members but [token]
            {}                                  | token must be given
            {"token":"canary-too-long"}         | token must have 6 to 8 characters
            """)
    void parse_mistake_isNamedWithoutTheValue(String piped, String cause) {
        assertThatThrownBy(() -> parse(piped))
                .isInstanceOf(CommandException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("canary");
    }

    @Test
    void entry_withoutOneProfileOfFields_saysWhy() {
        assertThatThrownBy(() -> SERVICE.entry(Optional.empty())).hasMessage("--profile must be login or key");
        assertThatThrownBy(() -> SERVICE.entry(Optional.of("other"))).hasMessage("--profile must be login or key");
        assertThatThrownBy(() -> SERVICE.entry(Optional.of("login"))).hasMessageContaining("OAuth");
        assertThatThrownBy(() ->
                        listing(StrictJson.parse("{\"credential_form\":null}")).entry(Optional.empty()))
                .hasMessageContaining("takes no credentials");
    }

    private static JsonNode parse(String piped) {
        return SERVICE.entry(Optional.of("key")).parse(piped.getBytes(UTF_8));
    }

    private static ServiceListing listing(JsonNode form) {
        return new ServiceListing(new ServiceView(
                StrictJson.object(), form.optional("credential_form"), List.of(), Optional.empty(), Optional.empty()));
    }
}

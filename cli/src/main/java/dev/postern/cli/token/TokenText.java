package dev.postern.cli.token;

import dev.postern.api.IssuedTokenView;
import dev.postern.cli.client.AccessClient;
import dev.postern.spec.value.Secret;
import java.util.List;

/** A token at the one time that its value is shown. */
final class TokenText {
    private TokenText() {}

    static List<String> lines(String news, IssuedTokenView token, AccessClient client) {
        String value = token.token();
        String[] lead = {news + " Keep it; it is not shown again.", "  " + value};
        return token.role().equals("brain")
                ? new McpConfiguration(client.mcpUrl(), new Secret(value)).after(lead)
                : List.of(lead);
    }
}

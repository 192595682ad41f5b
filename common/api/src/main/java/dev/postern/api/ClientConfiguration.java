package dev.postern.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.net.URI;

/** What an MCP client is given to make it a Team's Brain. */
public final class ClientConfiguration {
    private ClientConfiguration() {}

    public static ObjectNode of(URI mcpUrl, Secret brainToken) {
        ObjectNode json = StrictJson.object();
        json.putObject("mcpServers")
                .putObject("postern")
                .put("type", "http")
                .put("url", mcpUrl.toString())
                .putObject("headers")
                .put("Authorization", "Bearer " + brainToken.reveal());
        return json;
    }
}

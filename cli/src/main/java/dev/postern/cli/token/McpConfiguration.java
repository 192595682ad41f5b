package dev.postern.cli.token;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.ClientConfiguration;
import dev.postern.spec.value.Secret;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What to paste into an MCP client to make it a Team's Brain. */
public record McpConfiguration(URI url, Secret brainToken) {
    public ObjectNode toJson() {
        return ClientConfiguration.CLAUDE_CODE.toJson(url, Optional.of(brainToken), "");
    }

    /** The lines of {@code lead}, then the configuration. */
    public List<String> after(String... lead) {
        List<String> lines = new ArrayList<>(List.of(lead));
        lines.addAll(List.of(
                "", "To connect an agent, paste this into its MCP configuration, and keep it out of version control:"));
        lines.addAll(toJson().toPrettyString().lines().toList());
        return lines;
    }
}

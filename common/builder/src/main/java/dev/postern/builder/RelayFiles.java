package dev.postern.builder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.sandbox.Resources;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that put an artifact's program behind the relay. */
final class RelayFiles {
    /** What a server finds in place of its secret. The relay removes whatever holds it. */
    static final String PLACEHOLDER = "postern-placeholder-0000000000000000";

    private RelayFiles() {}

    /** {@code server} says how to start an MCP server. Without it, the relay runs a Python Action. */
    static Map<String, byte[]> of(List<String> hosts, List<StoredInput> credentials, Optional<JsonNode> server) {

        ObjectNode settings = StrictJson.object().set("hosts", StrictJson.strings(hosts));
        settings.set(
                "slots",
                StrictJson.strings(credentials.stream()
                        .map(input -> input.slot().name().toLowerCase(Locale.ROOT))
                        .toList()));
        server.ifPresent(own -> settings.set("server", own));
        Map<String, String> files = new HashMap<>(Map.of("settings.json", settings.toString()));
        Stream.of("__main__.py", "relay_channel.py", "relay_network.py", "relay_server.py", "warm_up.cjs")
                .forEach(name -> files.put(name, Resources.text(RelayFiles.class, "relay/" + name)));
        try {
            RelayCertificates certificates = new RelayCertificates();
            files.putAll(
                    Map.of("authority.pem", certificates.authority(), "identity.pem", certificates.identity(hosts)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files.entrySet().stream()
                .collect(toMap(
                        file -> Layout.RELAY + "/" + file.getKey(),
                        file -> file.getValue().getBytes(UTF_8)));
    }
}

package dev.postern.cli.key;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.crypto.KeyRing;
import dev.postern.crypto.TransitKey;
import dev.postern.local.Home;
import dev.postern.local.OperatorSettings;
import dev.postern.local.PrivateFiles;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A service's key file. Every change is one durable step, and a file that is missing or damaged is left so. */
record KeyFile(Path path, Optional<TransitKey> transit) {
    private static final int KEY_BYTES = 32;

    /** The operator's Transit key, if the home's settings name one. */
    static Optional<TransitKey> transitOf(Home home) throws IOException {
        Map<String, String> settings = OperatorSettings.read(home.settings());
        Function<String, Optional<String>> setting =
                name -> Optional.ofNullable(settings.get(TransitKey.PREFIX + name));
        return setting.apply("key")
                .map(key -> new TransitKey(
                        key,
                        setting.apply("token-file").map(Path::of),
                        setting.apply("ca-file").map(Path::of)));
    }

    /** Wraps the keys that are not wrapped yet. The keys themselves stay the same, so nothing needs resealing. */
    void wrap() throws IOException {
        write(read());
    }

    String activeId() throws IOException {
        return read().path("active").asText();
    }

    List<String> oldIds() throws IOException {
        ObjectNode ring = read();
        return ring.path("keys")
                .propertyStream()
                .map(Map.Entry::getKey)
                .filter(id -> !id.equals(ring.path("active").asText()))
                .toList();
    }

    /** Adds a random key and makes it the active one, unless the file has a key of this id already. */
    void add(String id) throws IOException {
        ObjectNode ring = read();
        if (!ring.path("keys").has(id)) {
            byte[] key = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(key);
            ring.withObjectProperty("keys").put(id, Base64.getEncoder().encodeToString(key));
            write(ring.put("active", id));
        }
    }

    void drop(List<String> ids) throws IOException {
        ObjectNode ring = read();
        ring.withObjectProperty("keys").remove(ids);
        write(ring);
    }

    private ObjectNode read() throws IOException {
        return (ObjectNode) StrictJson.parse(valid(Files.readAllBytes(path)));
    }

    private void write(ObjectNode ring) throws IOException {
        transit.ifPresent(wrapping -> ring.path("keys").deepCopy().forEachEntry((id, key) -> {
            if (!TransitKey.isWrapped(key.asText())) {
                ring.withObjectProperty("keys").put(id, wrapping.wrap(key.asText()));
            }
        }));
        // An operator may keep the keys on another volume, behind a link.
        PrivateFiles.write(path.toRealPath(), valid(StrictJson.write(ring)));
    }

    private byte[] valid(byte[] content) {
        try {
            KeyRing.parse(TransitKey.unwrapAll(
                    content, wrapped -> transit.orElseThrow(TransitKey::notSet).unwrap(wrapped)));
            return content;
        } catch (MalformedJsonException e) {
            throw new CommandException(
                    "key-file-invalid", path + " is not a valid key file, and was not changed: " + e.getMessage());
        }
    }
}

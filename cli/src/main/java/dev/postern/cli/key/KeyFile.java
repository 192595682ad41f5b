package dev.postern.cli.key;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.cli.CommandException;
import dev.postern.crypto.KeyRing;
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

/** A service's key file. Every change is one durable step, and a file that is missing or damaged is left so. */
record KeyFile(Path path) {
    private static final int KEY_BYTES = 32;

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
        // An operator may keep the keys on another volume, behind a link.
        PrivateFiles.write(path.toRealPath(), valid(StrictJson.write(ring)));
    }

    private byte[] valid(byte[] content) {
        try {
            KeyRing.parse(content);
            return content;
        } catch (MalformedJsonException e) {
            throw new CommandException(
                    "key-file-invalid", path + " is not a valid key file, and was not changed: " + e.getMessage());
        }
    }
}

package dev.postern.credential.input;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.crypto.Identity;
import dev.postern.spec.json.StrictJson;

/** Includes the host, so that a version of an Assistant that sends the value elsewhere does not inherit it. */
record InputIdentity(InputKey key, String host, long generation) implements Identity {
    @Override
    public ArrayNode associatedData() {
        return StrictJson.array()
                .add("postern-stored-input")
                .add(key.team())
                .add(key.assistant())
                .add(key.id())
                .add(host)
                .add(generation);
    }
}

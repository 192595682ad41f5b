package dev.postern.api;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A JSON document of the public API, as a record. */
public interface View {
    default ObjectNode toJson() {
        return Views.MAPPER.valueToTree(this);
    }
}

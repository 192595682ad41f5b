package dev.postern.crypto;

import com.fasterxml.jackson.databind.node.ArrayNode;

/** What a sealed value belongs to. An envelope opens only under the identity that it was sealed for. */
public interface Identity {
    /**
     * The associated data, as a JSON array so that no two identities share an encoding. Its first element names the
     * kind of record. Stored envelopes depend on it: never change it for an existing kind.
     */
    ArrayNode associatedData();
}

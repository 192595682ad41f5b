package dev.postern.chain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import java.util.List;
import java.util.Optional;

/**
 * One record in its place in an audit chain. Its hash covers the record, its place and the hash before it.
 *
 * @param checkpoint present on the last record of each batch
 */
public record Link(String chain, long seq, JsonNode record, String hash, Optional<Checkpoint> checkpoint) {
    /** The chains of a Space. */
    public static final List<String> CHAINS = List.of("controller", "credential");

    /** What the first record follows. */
    public static final String ORIGIN = "0".repeat(64);

    /** The operation of the record which says that those up to {@code through} have expired, and gives its {@code hash}. */
    public static final String EXPIRY = "audit.expire";

    /** The operation of the record which says that the one before it was found without its signature. */
    public static final String BREACH = "audit.breach";

    /** A signature that vouches for a link, and so for all before it. {@code signedAt} is in seconds since 1970. */
    public record Checkpoint(String key, long signedAt, String signature) {}

    public static Link following(String previousHash, String chain, long seq, JsonNode record) {
        JsonNode covered = StrictJson.array()
                .add("postern-audit")
                .add(chain)
                .add(seq)
                .add(previousHash)
                .add(record);
        return new Link(
                chain, seq, record, Digest.of(CanonicalJson.write(covered)).hex(), Optional.empty());
    }

    public static Link fromJson(JsonNode json) {
        Members link = Members.of(json, "chain", "seq", "record", "hash", "key", "signed_at", "signature");
        if (!CHAINS.contains(link.text("chain"))) {
            throw new MalformedJsonException("\"chain\" must be one of " + CHAINS);
        }
        return new Link(
                link.text("chain"),
                link.integer("seq", 1, Long.MAX_VALUE - 1),
                link.any("record"),
                link.text("hash"),
                link.optionalText("signature")
                        .map(signature -> new Checkpoint(
                                link.text("key"),
                                link.integer("signed_at", Long.MIN_VALUE, Long.MAX_VALUE),
                                signature)));
    }

    public ObjectNode toJson() {
        ObjectNode json =
                StrictJson.object().put("chain", chain).put("seq", seq).set("record", record);
        json.put("hash", hash);
        checkpoint.ifPresent(signed -> json.put("key", signed.key())
                .put("signed_at", signed.signedAt())
                .put("signature", signed.signature()));
        return json;
    }

    boolean follows(String previousHash) {
        try {
            return following(previousHash, chain, seq, record).hash().equals(hash);
        } catch (MalformedJsonException unhashable) {
            return false;
        }
    }
}

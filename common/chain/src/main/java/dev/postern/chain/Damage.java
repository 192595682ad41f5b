package dev.postern.chain;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.spec.json.StrictJson;
import java.util.Locale;

/** The first place at which an audit chain cannot be trusted. */
public record Damage(long seq, Kind kind, String detail) {
    public enum Kind {
        CHANGED,
        REMOVED,
        REORDERED,
        /** The hashes agree with one another, but no signature vouches for them. */
        REWRITTEN,
        CUT
    }

    static Damage changed(long seq) {
        return new Damage(seq, Kind.CHANGED, "record " + seq + " was changed");
    }

    static Damage removed(long seq) {
        return new Damage(seq, Kind.REMOVED, "record " + seq + " was removed");
    }

    static Damage reordered(long seq) {
        return new Damage(seq, Kind.REORDERED, "record " + seq + " is out of its place");
    }

    static Damage rewritten(long from, long to) {
        return new Damage(
                from,
                Kind.REWRITTEN,
                "no signature vouches for records " + from + " to " + to
                        + ": one was rewritten, or those after them were cut");
    }

    static Damage cut(long from, long known) {
        return new Damage(
                from, Kind.CUT, "the chain was cut: record " + from + " is missing, and it reached at least " + known);
    }

    static Damage regrown(long known) {
        return new Damage(
                known,
                Kind.CUT,
                "record " + known
                        + " is not the checkpoint's: the chain was cut there or earlier, and has grown again");
    }

    public ObjectNode toJson() {
        return StrictJson.object()
                .put("seq", seq)
                .put("kind", kind.name().toLowerCase(Locale.ROOT))
                .put("detail", detail);
    }
}

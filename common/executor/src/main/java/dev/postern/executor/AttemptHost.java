package dev.postern.executor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.api.FileView;
import dev.postern.spec.call.Screening;
import java.time.Duration;
import java.util.Optional;

/** What an attempt needs from whoever runs it: a Space, or an author's machine. */
public interface AttemptHost {
    /** The artifact's archive. It is asked for only when the sandbox holds no intact copy. */
    byte[] archive();

    /** Judges a fetch frame, and returns its reply. {@code ordinal} counts from 1. */
    JsonNode fetch(JsonNode frame, int ordinal, Duration remaining);

    /** Looks for the attempt's secrets in its terminal frame. */
    Screening screen(JsonNode frame);

    /** A file of the Team, with its bytes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Content(FileView file, byte[] bytes) {}

    /** The file that an imported Action's input names. */
    Content file(String id);

    /** Keeps a provider's reply as a file that the caller can read, and describes it. */
    JsonNode keep(String name, byte[] bytes);

    /** Present only for an author. A Space shows nothing of what an Action prints. */
    default Optional<Tracer> tracer() {
        return Optional.empty();
    }
}

package dev.postern.executor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.FileView;
import dev.postern.sandbox.WorkloadSpec;
import dev.postern.spec.admission.Admitted;
import dev.postern.spec.authority.AttemptContext;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Contract;
import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.request.Transcript;
import dev.postern.spec.route.Pins;
import dev.postern.spec.schema.Integers;
import dev.postern.spec.schema.Schema;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** All that one attempt starts from. Its first line is known to be within its bound. */
public final class Invocation {
    private final Admitted artifact;
    private final JsonNode input;
    private final AttemptContext context;
    private final Transcript transcript;
    private final byte[] line;
    private final boolean delivers;
    private final boolean withholds;

    /** {@code content} is the bytes of {@code file}, and is present exactly when the transcript authorizes. */
    public Invocation(
            Admitted artifact,
            AttemptContext context,
            JsonNode input,
            Transcript transcript,
            Optional<FileView> file,
            Optional<byte[]> content) {
        ObjectNode frame = StrictJson.object()
                .set(
                        "input",
                        Integers.normalize(
                                input,
                                artifact.policy()
                                        .contract()
                                        .action(context.action())
                                        .orElseThrow()
                                        .inputSchema()));
        frame.set("stored_inputs", StrictJson.strings(context.held()));
        ObjectNode files = frame.putObject("files");
        file.ifPresent(info -> files.set(info.id(), describe(info, content)));
        frame.put("operation_id", context.operationId());
        if (!transcript.responses().isEmpty()) {
            frame.set("responses", transcript.toJson());
        }
        this.artifact = artifact;
        this.input = frame.path("input");
        this.context = context;
        this.transcript = transcript;

        this.delivers = content.isPresent();
        this.withholds = file.isPresent() && !delivers;
        int maxBytes = delivers ? 12_582_912 : 524_288;
        byte[] ascii = StrictJson.line(frame);
        // The limit is on UTF-8, in which text outside ASCII takes at most half the room of its escapes.
        this.line = ascii.length - 1 <= maxBytes
                ? ascii
                : (new String(CanonicalJson.write(frame), UTF_8) + "\n").getBytes(UTF_8);
        if (line.length - 1 > maxBytes) {
            throw new AttemptFault(
                    413, "input-too-large", "The input makes the invocation longer than " + maxBytes + " bytes.");
        }
    }

    private static void requireValid(JsonNode input, Schema schema) {
        List<String> violations = schema.validate(input);
        if (!violations.isEmpty()) {
            throw new AttemptFault(
                    422,
                    "input-invalid",
                    "The input breaks the Action's schema: " + String.join("; ", violations) + ".");
        }
    }

    /** An Action's input as it will be run, if it fits the schema. */
    public static ObjectNode admit(ObjectNode given, Contract contract, ActionContract action, Pins pins) {
        ObjectNode input =
                action.operation().map(own -> own.complete(given, pins)).orElse(given);
        requireValid(input, contract.inputSchema(action.id()));
        return input;
    }

    public JsonNode input() {
        return input;
    }

    public AttemptContext context() {
        return context;
    }

    public ActionContract action() {
        return artifact.policy().contract().action(context.action()).orElseThrow();
    }

    /** Whether the attempt has any secret to screen for. */
    public boolean holdsCredentials() {
        return !context.held().isEmpty() || !action().integrations().isEmpty();
    }

    Admitted artifact() {
        return artifact;
    }

    WorkloadSpec workload(AttemptHost host) {
        return new WorkloadSpec(
                context.team(),
                artifact.policy().manifest().id(),
                artifact.digest(),
                artifact.build().python(),
                host::archive);
    }

    Transcript transcript() {
        return transcript;
    }

    byte[] line() {
        return line;
    }

    Duration allowedTime() {
        return Duration.ofSeconds(delivers ? 60 : 8);
    }

    boolean withholdsFile() {
        return withholds;
    }

    private static ObjectNode describe(FileView file, Optional<byte[]> content) {
        ObjectNode json = file.toJson().without("id");
        ObjectNode state = json.putObject("content").put("type", content.isPresent() ? "delivered" : "withheld");
        content.ifPresent(bytes -> state.put("base64", Base64.getEncoder().encodeToString(bytes)));
        return json;
    }
}

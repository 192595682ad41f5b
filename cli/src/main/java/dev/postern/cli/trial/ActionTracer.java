package dev.postern.cli.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.executor.Tracer;
import dev.postern.sandbox.Sandbox;
import dev.postern.spec.artifact.Layout;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;

/** Shows what one attempt prints, and keeps the traceback of whatever left the Action's body. */
final class ActionTracer implements Tracer {
    private static final int MAX_TRACEBACK_LINES = 1_000;
    private static final int MAX_ERROR_BYTES = 524_288;

    private final Trace trace;
    private final List<String> traceback = new CopyOnWriteArrayList<>();
    private volatile boolean strayOutput;

    ActionTracer(Trace trace) {
        this.trace = trace;
    }

    /** Runs the artifact's own launcher, with {@code tracer.py} around the Action's body. */
    @Override
    public List<String> command(String action) {
        try (InputStream tracer = Objects.requireNonNull(ActionTracer.class.getResourceAsStream("tracer.py"))) {
            return List.of(
                    Sandbox.PYTHON,
                    "-IBu",
                    "-c",
                    new String(tracer.readAllBytes(), UTF_8),
                    "/" + Layout.SITE_PACKAGES,
                    "/" + Layout.LAUNCHER,
                    action);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean takes(byte[] line) {
        JsonNode frame;
        try {
            frame = StrictJson.parse(line);
        } catch (MalformedJsonException e) {
            frame = StrictJson.object();
        }
        String type = frame.path("type").asText();
        if (type.equals("print")) {
            trace.output(Trace.Kind.PRINT, frame.path("text").asText());
        } else if (type.equals("stderr")) {
            trace.output(Trace.Kind.STDERR, frame.path("text").asText());
        } else if (type.equals("traceback") && traceback.size() < MAX_TRACEBACK_LINES) {
            traceback.add(frame.path("text").asText());
        } else if (type.isEmpty()) {
            trace.output(Trace.Kind.PRINT, new String(line, UTF_8).stripTrailing());
            strayOutput = true;
        }
        return type.matches("print|stderr|traceback");
    }

    @Override
    public void readErrors(InputStream stderr) throws IOException {
        new String(stderr.readNBytes(MAX_ERROR_BYTES), UTF_8)
                .lines()
                .forEach(line -> trace.output(Trace.Kind.STDERR, line));
    }

    void showTraceback() {
        traceback.forEach(line -> trace.add(Trace.Kind.ERROR, Trace.relative(line)));
    }

    /** What to add to a fault's own words. */
    String advice() {
        return strayOutput
                ? " It wrote to the real standard output, which carries the protocol. Use print() inside run()."
                : "";
    }
}

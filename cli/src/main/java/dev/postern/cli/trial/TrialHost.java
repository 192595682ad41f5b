package dev.postern.cli.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.executor.AttemptFault;
import dev.postern.executor.AttemptHost;
import dev.postern.executor.Tracer;
import dev.postern.spec.artifact.Artifact;
import dev.postern.spec.authority.CallPolicy;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FrameScreen;
import dev.postern.spec.call.HeldValues;
import dev.postern.spec.call.Screening;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.StrictJson;
import java.time.Duration;
import java.util.Optional;

/** Judges one attempt's calls as egress-svc would, and answers the admitted ones from canned replies. */
record TrialHost(
        Artifact artifact,
        CallPolicy policy,
        Replies replies,
        Optional<InputFile> given,
        Trace trace,
        Optional<Tracer> tracer)
        implements AttemptHost {
    @Override
    public byte[] archive() {
        return artifact.bytes();
    }

    @Override
    public JsonNode fetch(JsonNode frame, int ordinal, Duration remaining) {
        String method = frame.path("method").asText();
        String url = frame.path("url").asText();
        Verdict verdict =
                CallPolicy.overLimit(ordinal, frame).map(Verdict.class::cast).orElseGet(() -> policy.decide(frame));
        trace.add(Trace.Kind.FETCH, method + " " + url);
        CallReport report;
        if (verdict instanceof Verdict.Denied denied) {
            report = denied.report();
        } else {
            trace.add(Trace.Kind.FETCH, "  " + verdict.reason());
            report = replies.next(method, url);
        }
        String status = report.status().isPresent() ? " " + report.status().getAsInt() : "";
        trace.add(Trace.Kind.FETCH, "  " + report.outcome().wireName() + status + ": " + report.reason());
        return report.reply();
    }

    @Override
    public Screening screen(JsonNode frame) {
        return FrameScreen.screen(frame, HeldValues.NONE);
    }

    @Override
    public Content file(String id) {
        return given.map(file -> new Content(file.view(), file.content()))
                .orElseThrow(
                        () -> new AttemptFault(422, "input-invalid", "The input names a file; give it with --file."));
    }

    @Override
    public JsonNode keep(String name, byte[] bytes) {
        return StrictJson.object().put("name", name).put("size", bytes.length);
    }
}

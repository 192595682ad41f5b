package dev.postern.spec.authority;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.json.MalformedJsonException;
import java.util.List;

/** One source of authority over provider calls. It can refuse what the layers before it admitted, and never admit more. */
public interface Layer {
    Verdict judge(Verdict.Admitted call);

    /** The one decision: a call leaves only if every layer admits it. It never sees a credential's value. */
    static Verdict decide(List<Layer> layers, JsonNode frame) {
        Verdict verdict;
        try {
            verdict = Verdict.Admitted.of(FetchFrame.parse(frame));
        } catch (MalformedJsonException e) {
            return Verdict.Denied.unread(frame, String.valueOf(e.getMessage()));
        }
        for (Layer layer : layers) {
            if (verdict instanceof Verdict.Admitted call) {
                verdict = layer.judge(call);
            }
        }
        return verdict;
    }
}

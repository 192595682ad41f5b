package dev.postern.spec.authority;

import dev.postern.spec.admission.Narrowing;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.contract.Effect;

/** Holds a call to the pins, and refuses the writes of a read-only install and of a read_only Action, which runs unasked. */
record InstallLayer(ActionContract action, Narrowing narrowing) implements Layer {
    @Override
    public Verdict judge(Verdict.Admitted call) {
        if (!call.routes().isEmpty()
                && call.routes().stream().noneMatch(match -> narrowing.pins().admit(match.parameters()))) {
            return call.refuse("the Captain has pinned this Assistant to other values. "
                    + AssistantLayer.allowed(narrowing.pins().texts()));
        }
        if (call.effect() == Effect.READ_ONLY
                || narrowing.allowsWrite(action, call.request().method())) {
            return call;
        }
        return call.refuse(
                (narrowing.readOnly() ? "a --read-only install" : "a read_only Action") + " sends only GET and HEAD"
                        + (action.effect() == Effect.READ_ONLY
                                ? "; the Captain can allow POST, and no other method, with --allow-post " + action.id()
                                : ""));
    }
}

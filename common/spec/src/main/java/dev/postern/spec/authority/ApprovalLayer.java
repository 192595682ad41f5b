package dev.postern.spec.authority;

import dev.postern.spec.call.Verdict;
import dev.postern.spec.contract.ActionContract;

/** An Action that declares an Authorization makes no call before a person has given it. */
record ApprovalLayer(ActionContract action, boolean given) implements Layer {
    @Override
    public Verdict judge(Verdict.Admitted call) {
        return action.authorization().isEmpty() || given
                ? call
                : call.refuse("the Action declares " + action.authorization().get() + " and has not been given it yet");
    }
}

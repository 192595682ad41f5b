package dev.postern.controller.attempt;

import dev.postern.controller.journal.Operation;
import dev.postern.controller.journal.Standing;
import dev.postern.controller.team.Tokens;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.contract.ActionContract;
import dev.postern.spec.value.Digest;
import java.util.Optional;

/**
 * What an attempt was allowed on. It is compared with the {@link Standing} before each provider call, so that no call
 * starts once the Captain has taken any of it back.
 *
 * @param token the value of the token that began this attempt; absent when a Captain's answer or a verifier began it
 * @param unconfirmed whether it runs without a person only because confirmations were off
 * @param mayBeHidden whether it runs even though callers cannot see the Action, as a verifier does
 */
public record Mandate(Optional<Digest> token, boolean unconfirmed, boolean mayBeHidden) {
    public static final Mandate ANSWERED = new Mandate(Optional.empty(), false, false);
    public static final Mandate VERIFYING = new Mandate(Optional.empty(), false, true);

    Optional<ProblemException> refusal(Operation operation, ActionContract action, Standing now) {
        if (Tokens.isTokenId(operation.principal())
                && (now.token().isEmpty() || !token.or(now::token).equals(now.token()))) {
            return Optional.of(Tokens.revoked());
        }
        if (now.caller().paused()) {
            return Optional.of(Tokens.paused());
        }
        if (!now.installed().equals(Optional.of(operation.digest()))) {
            return stale("The Assistant was replaced or uninstalled");
        }
        if (!mayBeHidden && !now.narrowing().shows(action)) {
            return stale("The Captain hid the Action");
        }
        return unconfirmed && now.caller().confirmMutating()
                ? stale("The Captain turned confirmations on")
                : Optional.empty();
    }

    private static Optional<ProblemException> stale(String cause) {
        return Optional.of(new ProblemException(409, "operation-stale", cause + " after the operation began."));
    }
}

package dev.postern.controller.admin;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.controller.passkey.Sessions;
import dev.postern.service.access.Caller;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.TeamId;
import jakarta.enterprise.context.RequestScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The browser behind the current request. */
@RequestScoped
public class AdminSession {
    private static final Duration PROOF_LIFETIME = Duration.ofMinutes(5);

    private Optional<Sessions.Session> session = Optional.empty();

    Optional<Sessions.Session> session() {
        return session;
    }

    /** Only on a route that takes no visitor. */
    TeamId team() {
        return session.orElseThrow().passkey().team();
    }

    boolean isCaptain() {
        return session.orElseThrow().passkey().role().equals(Caller.CAPTAIN);
    }

    String browser() {
        return session.orElseThrow().browser();
    }

    void signedIn(Sessions.Session found) {
        session = Optional.of(found);
    }

    /**
     * Call this before a change that widens what agents or tokens can do, so that a stolen cookie is not enough for one. The
     * page's script answers the problem with a passkey, and sends its form again.
     */
    void requireRecentProof() {
        if (session.flatMap(Sessions.Session::provedAt)
                .filter(Instant.now().minus(PROOF_LIFETIME)::isBefore)
                .isEmpty()) {
            throw new ProblemException(
                            403, "passkey-required", "This change widens access, so confirm it with your passkey.")
                    .with("proof", TextNode.valueOf(Pages.base(team()) + "/proof"));
        }
    }
}

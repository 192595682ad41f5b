package dev.postern.controller.team;

import dev.postern.service.access.Caller;
import dev.postern.service.access.Exchange;
import dev.postern.spec.value.Digest;
import java.util.Optional;

/**
 * Whoever made a request, with what is needed to tell later whether they still may.
 *
 * @param token the hash of the Team's token that was presented; absent for the operator and for a browser
 */
public record Requester(Caller caller, Optional<Digest> token) {
    public static Requester of(Exchange exchange) {
        Caller caller = exchange.caller();
        return new Requester(
                caller, Tokens.isTokenId(caller.id()) ? Optional.of(exchange.bearerHash()) : Optional.empty());
    }
}

package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.passkey.Passkeys;
import dev.postern.controller.passkey.Sessions;
import dev.postern.service.access.Operation;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Where a signed-in browser proves again that it has a passkey. See {@link Visit#requireRecentProof}. */
@Path("/admin/teams/{team}/proof")
public final class ProofPages {
    private final Passkeys passkeys;
    private final Sessions sessions;
    private final Visit visit;

    ProofPages(Passkeys passkeys, Sessions sessions, Visit visit) {
        this.passkeys = passkeys;
        this.sessions = sessions;
        this.visit = visit;
    }

    @POST
    @Path("challenge")
    @Operation(name = "passkey.challenge", callers = CAPTAIN)
    public JsonNode challenge() {
        return passkeys.challenge(visit.team(), purpose());
    }

    @POST
    @Operation(name = "session.open", callers = CAPTAIN, mutates = true)
    public JsonNode prove(JsonBody body) {
        passkeys.require(visit.team(), purpose(), new Form(body).passkey());
        sessions.markProved(visit.session().orElseThrow());
        return StrictJson.object();
    }

    private String purpose() {
        return "proof " + visit.browser();
    }
}

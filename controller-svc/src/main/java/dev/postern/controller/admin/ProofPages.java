package dev.postern.controller.admin;

import static dev.postern.service.access.Caller.CAPTAIN;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.controller.passkey.Passkeys;
import dev.postern.controller.passkey.Sessions;
import dev.postern.service.access.Endpoint;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.StrictJson;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Where a signed-in browser proves again that it has a passkey. See {@link AdminSession#requireRecentProof}. */
@Path("/admin/teams/{team}/proof")
public final class ProofPages {
    private final Passkeys passkeys;
    private final Sessions sessions;
    private final AdminSession adminSession;

    ProofPages(Passkeys passkeys, Sessions sessions, AdminSession adminSession) {
        this.passkeys = passkeys;
        this.sessions = sessions;
        this.adminSession = adminSession;
    }

    @POST
    @Path("challenge")
    @Endpoint(name = "passkey.challenge", callers = CAPTAIN)
    public JsonNode challenge() {
        return passkeys.challenge(adminSession.team(), purpose());
    }

    @POST
    @Endpoint(name = "session.open", callers = CAPTAIN, mutates = true)
    public JsonNode prove(JsonBody body) {
        passkeys.require(adminSession.team(), purpose(), new SubmittedForm(body).passkey());
        sessions.markProved(adminSession.session().orElseThrow());
        return StrictJson.object();
    }

    private String purpose() {
        return "proof " + adminSession.browser();
    }
}

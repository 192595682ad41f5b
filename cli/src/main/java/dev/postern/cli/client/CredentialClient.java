package dev.postern.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.CredentialSetView;
import dev.postern.api.ServiceView;
import dev.postern.api.SetInForceView;
import dev.postern.api.VerificationView;
import dev.postern.spec.json.StrictJson;

/** One Team's credential sets in one Service. A submission has {@code profile_id}, {@code label} and {@code values}. */
public final class CredentialClient {
    private final Connection space;
    private final String base;

    CredentialClient(Connection space, String base) {
        this.space = space;
        this.base = base;
    }

    /** The Service's metadata and form, and the Team's active sets. */
    public ServiceView read() throws InterruptedException {
        return space.send(ServiceView.class, "GET", base);
    }

    public CredentialSetView create(ObjectNode submission, String idempotencyKey) throws InterruptedException {
        return space.read(
                CredentialSetView.class,
                space.send(
                        "POST", base + "/credentials", submission.deepCopy().put("idempotency_key", idempotencyKey)));
    }

    public VerificationView verify(String id) throws InterruptedException {
        return space.read(VerificationView.class, space.send("POST", set(id) + "/verify", StrictJson.object()));
    }

    public CredentialSetView rotate(String id, long generation, ObjectNode submission) throws InterruptedException {
        return space.read(
                CredentialSetView.class,
                space.send("PUT", set(id), submission.deepCopy().put("expected_generation", generation)));
    }

    public SetInForceView use(String id) throws InterruptedException {
        return space.send(SetInForceView.class, "POST", set(id) + "/use");
    }

    public JsonNode remove(String id, long generation) throws InterruptedException {
        return space.send("DELETE", set(id), StrictJson.object().put("expected_generation", generation));
    }

    private String set(String id) {
        return base + "/credentials/" + id;
    }
}

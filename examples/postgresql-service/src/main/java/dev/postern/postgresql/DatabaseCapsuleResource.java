package dev.postern.postgresql;

import static dev.postern.service.access.Caller.PRINCIPAL;
import static dev.postern.service.access.Caller.PROVISIONER;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.postgresql.Databases.Access;
import dev.postern.postgresql.Name.AppId;
import dev.postern.postgresql.Tenancy.Dropped;
import dev.postern.service.access.Endpoint;
import dev.postern.service.access.Exchange;
import dev.postern.service.body.JsonBody;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;

/** The routes of {@code shimpz.postgresql/v1}. Each parses its whole body before anything reaches PostgreSQL. */
@Path("/v1/capsules")
public final class DatabaseCapsuleResource {
    private final Administrator administrator;
    private final Exchange exchange;

    DatabaseCapsuleResource(Administrator administrator, Exchange exchange) {
        this.administrator = administrator;
        this.exchange = exchange;
    }

    @POST
    @Path("provision")
    @Endpoint(name = "capsule.provision", callers = PROVISIONER, mutates = true)
    public JsonNode provision(JsonBody body) {
        Members request = body.members("capsule_id", "principal_token");
        TeamId id = capsule(request);
        Digest token = Secret.token(request.text("principal_token")).digest();
        if (token.equals(exchange.bearerHash())) {
            throw Tenancy.denied();
        }
        return answer(administrator.exclusively(tenancy -> tenancy.provision(id, token)));
    }

    @POST
    @Path("apps/create")
    @Endpoint(name = "capsule.app.create", callers = PRINCIPAL, mutates = true)
    public JsonNode createApp(JsonBody body) {
        Members request = body.members("capsule_id", "app_id");
        TeamId id = capsule(request);
        AppId app = app(id, request);
        return answer(administrator.exclusively(tenancy -> tenancy.createApp(id, exchange.bearerHash(), app)));
    }

    @POST
    @Path("apps/drop")
    @Endpoint(name = "capsule.app.drop", callers = PRINCIPAL, mutates = true)
    public JsonNode dropApp(JsonBody body) {
        Members request = body.members("capsule_id", "app_id");
        TeamId id = capsule(request);
        AppId app = app(id, request);
        Dropped dropped = administrator.exclusively(tenancy -> tenancy.dropApp(id, exchange.bearerHash(), app));
        ObjectNode answer = answer().put("dropped", dropped.name().value());
        return dropped.alreadyAbsent() ? answer.put("already_absent", true) : answer;
    }

    @POST
    @Path("drop")
    @Endpoint(name = "capsule.drop", callers = PRINCIPAL, mutates = true)
    public JsonNode drop(JsonBody body) {
        TeamId id = capsule(body.members("capsule_id"));
        List<Name> names = administrator.exclusively(tenancy -> tenancy.drop(id, exchange.bearerHash()));
        return answer().set(
                        "dropped",
                        StrictJson.strings(names.stream().map(Name::value).toList()));
    }

    @POST
    @Path("finalize")
    @Endpoint(name = "capsule.finalize", callers = PROVISIONER, mutates = true)
    public JsonNode finish(JsonBody body) {
        TeamId id = capsule(body.members("capsule_id"));
        return administrator.exclusively(tenancy -> {
            tenancy.finish(id);
            return answer().put("finalized", true);
        });
    }

    private TeamId capsule(Members request) {
        TeamId id = new TeamId(request.text("capsule_id"));
        exchange.about(id.value());
        return id;
    }

    private AppId app(TeamId id, Members request) {
        AppId app = new AppId(request.text("app_id"));
        exchange.about(id + "/" + app.value());
        return app;
    }

    private ObjectNode answer(Access access) {
        return answer().put("database_url", access.url().reveal()).put("created", access.created());
    }

    private ObjectNode answer() {
        return StrictJson.object().put("trace_id", exchange.traceId());
    }
}

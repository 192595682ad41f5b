package dev.postern.controller.notification;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.WebhookListView;
import dev.postern.api.WebhookView;
import dev.postern.controller.AdminAddress;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.peer.Peer;
import dev.postern.service.peer.Peers;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpMethod;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.reactive.mutiny.Mutiny.StatelessSession;

/** A Team's webhooks. Messages leave through egress-svc, under the address guard of provider calls. */
@Singleton
public final class Webhooks {
    private static final int MAX_PER_TEAM = 4;

    private final Database database;
    private final Keys keys;
    private final Peer egress;
    private final AdminAddress admin;

    Webhooks(Database database, Keys keys, Peers peers, AdminAddress admin) {
        this.database = database;
        this.keys = keys;
        this.egress = peers.named("egress");
        this.admin = admin;
    }

    public WebhookListView list(TeamId team) {
        return new WebhookListView(database.awaitStatement(session -> rowsOf(session, team)).stream()
                .map(WebhookRow::view)
                .toList());
    }

    /** Returns it with its signing secret, which is not shown again. Without a format, the host suggests one. */
    public WebhookView add(TeamId team, Secret address, Optional<String> format) {
        String url = address.reveal().strip();
        WebhookRow row = new WebhookRow();
        try {
            row.host = FetchFrame.parse(FetchFrame.of("POST", url, List.of(), new byte[0]))
                    .host();
        } catch (MalformedJsonException e) {
            throw ProblemException.badRequest(
                    "The address must be like https://hooks.example.com/path: in ASCII, with a lowercase host, and with no user or #. For a self-hosted receiver, the operator maps the host with postern.egress.host-map.");
        }
        row.format = format.orElse(
                Map.of("hooks.slack.com", "slack", "ntfy.sh", "ntfy").getOrDefault(row.host, "standard"));
        if (!Notification.FORMATS.contains(row.format)) {
            throw ProblemException.badRequest("The format must be one of " + Notification.FORMATS + ".");
        }
        Secret secret = Notification.newSecret();
        row.id = "webhook-" + Secret.randomToken().reveal().substring(0, 12);
        row.team = team.value();
        row.createdAt = Instant.now();
        row.target = Sealed.of(
                keys,
                StrictJson.write(StrictJson.object().put("url", url).put("secret", secret.reveal())),
                row.identity());
        database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> rowsOf(session, team))
                .chain(rows -> {
                    if (rows.size() >= MAX_PER_TEAM) {
                        throw new ProblemException(
                                409,
                                "too-many-webhooks",
                                "A Team may have " + MAX_PER_TEAM + " webhooks; remove one first.");
                    }
                    return session.insert(row);
                }));
        return row.view().withSecret(secret.reveal());
    }

    public void remove(TeamId team, String id) {
        WebhookRow row = named(team, id);
        database.awaitStatement(session -> session.createMutationQuery("delete WebhookRow where id = :id")
                .setParameter("id", row.id)
                .executeUpdate());
    }

    /** Sends one message now, and returns how that went. */
    public WebhookView test(TeamId team, String id) {
        Database.await(send(
                named(team, id),
                new Notification(
                        "msg_" + UUID.randomUUID(),
                        "webhook.test",
                        "This is a test of notifications for Team " + team + ".",
                        StrictJson.object().put("team", team.value()).put("url", admin.of(team, "/inbox")))));
        return named(team, id).view();
    }

    /** Returns whether the receiver took the message, and notes that on the webhook. */
    Uni<Boolean> send(WebhookRow row, Notification message) {
        JsonNode target = StrictJson.parse(row.open(keys));
        ObjectNode frame = message.toFrame(
                row.format,
                target.required("url").asText(),
                new Secret(target.required("secret").asText()),
                Instant.now());
        return egress.send(
                        HttpMethod.POST,
                        "/v1/notifications",
                        StrictJson.object().put("team", row.team).set("frame", frame))
                .onFailure(ProblemException.class)
                .recoverWithItem(
                        problem -> StrictJson.object().put("delivered", false).put("result", problem.detail()))
                .call(ended -> database.statement(session -> session.createMutationQuery(
                                "update WebhookRow set delivered = :delivered, lastResult = :result, lastTriedAt = :now where id = :id")
                        .setParameter("delivered", ended.required("delivered").asBoolean())
                        .setParameter("result", ended.required("result").asText())
                        .setParameter("now", Instant.now())
                        .setParameter("id", row.id)
                        .executeUpdate()))
                .map(ended -> ended.required("delivered").asBoolean());
    }

    private WebhookRow named(TeamId team, String id) {
        return database.awaitStatement(session -> rowsOf(session, team)).stream()
                .filter(row -> row.id.equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new ProblemException(404, "webhook-not-found", "The Team has no webhook with this id."));
    }

    private static Uni<List<WebhookRow>> rowsOf(StatelessSession session, TeamId team) {
        return session.createSelectionQuery("from WebhookRow where team = :team order by createdAt", WebhookRow.class)
                .setParameter("team", team.value())
                .getResultList();
    }
}

package dev.postern.controller.notification;

import dev.postern.controller.AdminAddress;
import dev.postern.database.Database;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jboss.logging.Logger;

/** Delivers the outbox of notifications, at least once each, for as long as their requests are open. */
@Singleton
public final class Notifier {
    private static final Logger LOG = Logger.getLogger(Notifier.class);

    /** Claims a few of each webhook's messages for longer than a delivery can take, so that no other replica sends them. */
    private static final String CLAIM = """
            with due as (select request, webhook from (
                    select request, webhook, row_number() over (partition by webhook order by due_at) as place from notifications
                    where due_at <= now() and webhook <> all (string_to_array(:busy, ','))) numbered
                where place <= 2 order by place limit 64),
            claimed as (update notifications n set due_at = now() + interval '30 seconds', attempts = attempts + 1 from due
                where n.request = due.request and n.webhook = due.webhook and n.due_at <= now() returning n.request, n.webhook, n.team)
            select cast(c.request as text) as request, c.webhook, c.team, cast(o.id as text) as operation, coalesce(o.agent, o.principal) as agent,
                o.assistant, o.action, cast(extract(epoch from o.due_at) as bigint) as expiry
            from claimed c left join operations o on o.request_id = c.request""";

    private static final String DONE = "delete from notifications where request = :request and webhook = :webhook";

    /** The pause doubles, from two seconds to about an hour. */
    private static final String RETRY = """
            update notifications set due_at = now() + power(2, least(attempts, 12)) * interval '1 second'
            where request = :request and webhook = :webhook""";

    /** The webhook of each delivery that is under way here. A slow receiver holds up only its own messages. */
    private final Queue<String> busy = new ConcurrentLinkedQueue<>();

    private final Database database;
    private final Webhooks webhooks;
    private final AdminAddress admin;

    Notifier(Database database, Webhooks webhooks, AdminAddress admin) {
        this.database = database;
        this.webhooks = webhooks;
        this.admin = admin;
    }

    /** Starts the deliveries that are due, and does not wait for them. */
    public void sendDue() {
        for (Object[] row : database.awaitStatement(session -> session.<Object[]>createNativeQuery(CLAIM)
                .setParameter("busy", String.join(",", busy))
                .getResultList())) {
            String webhook = (String) row[1];
            busy.add(webhook);
            database.statement(session -> session.get(WebhookRow.class, webhook))
                    .chain(found -> found == null || row[3] == null
                            ? Uni.createFrom().item(true)
                            : webhooks.send(found, message(row)))
                    .chain(done -> database.statement(session -> session.createNativeQuery(done ? DONE : RETRY)
                            .setParameter("request", UUID.fromString((String) row[0]))
                            .setParameter("webhook", webhook)
                            .executeUpdate()))
                    .eventually(() -> {
                        busy.remove(webhook);
                    })
                    .subscribe()
                    .with(ended -> {}, failure -> LOG.warnf("Could not send a notification: %s", failure));
        }
    }

    private Notification message(Object[] row) {
        String request = (String) row[0];
        TeamId team = new TeamId((String) row[2]);
        return new Notification(
                "msg_" + request,
                "request.opened",
                "%s asks to use %s %s in Team %s.".formatted(row[4], row[5], row[6], team),
                StrictJson.object()
                        .put("team", team.value())
                        .put("request_id", request)
                        .put("operation_id", (String) row[3])
                        .put("agent", (String) row[4])
                        .put("assistant", (String) row[5])
                        .put("action", (String) row[6])
                        .put("expires_at", Instant.ofEpochSecond((Long) row[7]).toString())
                        .put("url", admin.of(team, "/inbox?request=" + request)));
    }
}

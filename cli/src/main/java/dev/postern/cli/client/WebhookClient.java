package dev.postern.cli.client;

import dev.postern.api.NewWebhookView;
import dev.postern.api.WebhookListView;
import dev.postern.api.WebhookView;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import java.util.Optional;

/** One Team's webhooks. */
public final class WebhookClient {
    private final Connection space;
    private final String base;

    WebhookClient(Connection space, TeamId team) {
        this.space = space;
        this.base = "/v1/teams/" + team + "/webhooks";
    }

    public WebhookListView list() throws InterruptedException {
        return space.send(WebhookListView.class, "GET", base);
    }

    public WebhookView add(Secret url, Optional<String> format) throws InterruptedException {
        return space.send(WebhookView.class, "POST", base, new NewWebhookView(url.reveal(), format));
    }

    public WebhookListView remove(String id) throws InterruptedException {
        return space.send(WebhookListView.class, "DELETE", base + "/" + id);
    }

    public WebhookView test(String id) throws InterruptedException {
        return space.send(WebhookView.class, "POST", base + "/" + id + "/test");
    }
}

package dev.postern.controller.notification;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.api.Views;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.Header;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;

/**
 * One message to a webhook, in the form of <a href="https://www.standardwebhooks.com">Standard Webhooks</a>. It names
 * who asks for what, and never holds an input or a secret.
 *
 * @param id the same for every try
 * @param data the members of the standard body, among them the {@code url} to open
 */
record Notification(String id, String type, String text, ObjectNode data) {
    static final List<String> FORMATS = List.of("standard", "slack", "ntfy");
    static final String SECRET_PREFIX = "whsec_";

    /** The fetch frame that delivers it. */
    ObjectNode toFrame(String format, String url, Secret secret, Instant now) {
        String link = data.required("url").asText();
        byte[] body = switch (format) {
            case "slack" ->
                StrictJson.write(StrictJson.object()
                        .put(
                                "text",
                                text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + " <" + link
                                        + "|Open in Postern>")
                        .put("unfurl_links", false));
            case "ntfy" -> text.getBytes(UTF_8);
            default ->
                StrictJson.write(StrictJson.object()
                        .put("type", type)
                        .put("timestamp", Views.time(now))
                        .set("data", data));
        };
        List<Header> headers = new ArrayList<>(
                format.equals("ntfy")
                        ? List.of(
                                new Header("Content-Type", "text/plain; charset=utf-8"),
                                new Header("Title", "Postern"),
                                new Header("Click", link))
                        : List.of(new Header("Content-Type", "application/json")));
        headers.add(new Header("webhook-id", id));
        headers.add(new Header("webhook-timestamp", String.valueOf(now.getEpochSecond())));
        headers.add(new Header(
                "webhook-signature",
                signature(secret, id + "." + now.getEpochSecond() + "." + new String(body, UTF_8))));
        return FetchFrame.of("POST", url, headers, body);
    }

    static Secret newSecret() {
        return new Secret(SECRET_PREFIX
                + Base64.getEncoder()
                        .encodeToString(Secret.randomBase64Url(33).reveal().getBytes(US_ASCII)));
    }

    /** The key of a {@link #newSecret} is ASCII, so it can be held as a {@link Secret}. */
    private static String signature(Secret secret, String content) {
        Secret key = new Secret(
                new String(Base64.getDecoder().decode(secret.reveal().substring(SECRET_PREFIX.length())), US_ASCII));
        return "v1," + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(key.sign(content.getBytes(UTF_8))));
    }
}

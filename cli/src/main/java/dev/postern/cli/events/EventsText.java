package dev.postern.cli.events;

import dev.postern.api.EventsView;
import dev.postern.api.Views;
import java.util.ArrayList;
import java.util.List;

/** What a consumer needs in order to connect. */
final class EventsText {
    private EventsText() {}

    static List<String> lines(EventsView events) {
        List<String> lines = new ArrayList<>(List.of(
                "Brokers   " + String.join(", ", events.brokers()),
                "Topics    " + String.join(", ", events.topics()),
                "Groups    any that starts with " + events.prefix(),
                "User      " + events.user() + ", by " + events.mechanism()));
        events.password().ifPresent(password -> lines.add("Password  " + password + "  (shown only now)"));
        Views.each(events.shares())
                .forEach(share -> lines.add("Shared    " + share.topic() + " with " + share.reader()));
        return lines;
    }
}

package dev.postern.e2e.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReferenceTest {
    @Test
    void generatedPages_matchTheCode() throws IOException {
        Reference.pages()
                .forEach((page, text) -> assertThat(page)
                        .as("%s is stale; run scripts/reference.sh", Reference.ROOT.relativize(page))
                        .hasContent(text));
    }

    @Test
    void settingsPage_newMapping_listsNamesDefaultsAndJavadoc(@TempDir Path directory) throws IOException {
        Path source = Files.writeString(directory.resolve("MailConfig.java"), """
                /** Outgoing mail. */
                @ConfigMapping(prefix = "postern.mail")
                interface MailConfig {
                    /** How long to wait
                     * for {@code 250 OK}. */
                    @WithDefault("5s")
                    Duration replyTimeout();

                    @WithName("from")
                    Optional<String> sender();

                    Map<String, Relay> relays();

                    default boolean derived() { return true; }

                    interface Relay {
                        /** Its address. */
                        URI url();
                    }
                }
                """);

        assertThat(SettingsPage.text(List.of(source))).endsWith("""
                ## postern.mail

                Outgoing mail.

                | Setting | Default | Meaning |
                |---|---|---|
                | `postern.mail.reply-timeout` | `5s` | How long to wait for `250 OK`. |
                | `postern.mail.from` | not set |  |
                | `postern.mail.relays.NAME.url` | required | Its address. |
                """);
    }
}

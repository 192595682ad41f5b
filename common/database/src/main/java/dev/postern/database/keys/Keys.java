package dev.postern.database.keys;

import dev.postern.crypto.KeyRing;
import dev.postern.crypto.TransitKey;
import dev.postern.service.SettingFile;
import dev.postern.spec.json.MalformedJsonException;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/**
 * The Service's key ring as its file now has it, so that keys rotate without a restart. A missing file is never replaced
 * by a new key, which would orphan what is stored.
 */
@Singleton
public final class Keys {
    private static final Logger LOG = Logger.getLogger(Keys.class);
    private static final String PROPERTY = "postern.keys.file";
    private static final Duration RETRY = Duration.ofSeconds(30);

    private final SettingFile file;
    private final Optional<TransitKey> transit;
    private final Map<String, String> unwrapped = new HashMap<>();
    private String version;
    private Instant retryAt = Instant.MAX;
    private KeyRing ring;

    Keys(KeysConfig config) {
        this.file = new SettingFile(
                PROPERTY, config.file().orElseThrow(() -> new ConfigurationException(PROPERTY + " is required")));
        this.version = versionOf(file);
        try {
            this.transit = config.transit()
                    .key()
                    .map(key -> new TransitKey(
                            key, config.transit().tokenFile(), config.transit().caFile()));
            this.ring = load();
        } catch (TransitKey.UnavailableException e) {
            throw new ConfigurationException(PROPERTY + " cannot be opened: " + e.getMessage());
        }
    }

    synchronized KeyRing ring() {
        String latest = versionOf(file);
        if (!latest.equals(version) || Instant.now().isAfter(retryAt)) {
            version = latest;
            retryAt = Instant.MAX;
            try {
                ring = load();
            } catch (ConfigurationException | TransitKey.UnavailableException e) {
                LOG.errorf("Keeping the keys already loaded: %s", e.getMessage());
                retryAt = Instant.now().plus(RETRY);
            }
        }
        return ring;
    }

    private KeyRing load() {
        try {
            return KeyRing.parse(TransitKey.unwrapAll(
                    file.bytes(),
                    wrapped -> unwrapped.computeIfAbsent(wrapped, transit.orElseThrow(TransitKey::notSet)::unwrap)));
        } catch (MalformedJsonException e) {
            throw file.invalid("is not a key file: " + e.getMessage());
        }
    }

    private static String versionOf(SettingFile file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file.path(), BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size();
        } catch (IOException e) {
            return "unreadable";
        }
    }
}

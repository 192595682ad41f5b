package dev.postern.database.keys;

import dev.postern.crypto.KeyRing;
import dev.postern.service.SettingFile;
import dev.postern.spec.json.MalformedJsonException;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import org.jboss.logging.Logger;

/**
 * The Service's key ring as its file now has it, so that keys rotate without a restart. A missing file is never
 * replaced by a new key, which would orphan what is stored.
 */
@Singleton
public final class Keys {
    private static final Logger LOG = Logger.getLogger(Keys.class);
    private static final String PROPERTY = "postern.keys.file";

    private final SettingFile file;
    private String version;
    private KeyRing ring;

    Keys(KeysConfig config) {
        this.file = new SettingFile(
                PROPERTY, config.file().orElseThrow(() -> new ConfigurationException(PROPERTY + " is required")));
        this.version = versionOf(file);
        this.ring = load(file);
    }

    synchronized KeyRing ring() {
        String latest = versionOf(file);
        if (!latest.equals(version)) {
            version = latest;
            try {
                ring = load(file);
            } catch (ConfigurationException e) {
                LOG.errorf("Keeping the keys already loaded: %s", e.getMessage());
            }
        }
        return ring;
    }

    private static KeyRing load(SettingFile file) {
        try {
            return KeyRing.parse(file.bytes());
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

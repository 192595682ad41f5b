package dev.postern.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file named by a setting. Trouble with it stops the Service with one line that names the setting. */
public record SettingFile(String property, Path path) {
    public byte[] bytes() {
        try {
            return Files.readAllBytes(path);
        } catch (IOException e) {
            throw invalid("cannot be read (" + e.getClass().getSimpleName() + ")");
        }
    }

    /** The content without the byte-order mark and white space that editors and {@code echo} leave around it. */
    public String text() {
        return new String(bytes(), UTF_8).replace("\uFEFF", "").strip();
    }

    public Secret token() {
        try {
            return Secret.token(text());
        } catch (InvalidValueException e) {
            throw invalid("must hold 64 lowercase hex digits");
        }
    }

    public ConfigurationException invalid(String reason) {
        return new ConfigurationException(property + ": " + path + " " + reason);
    }
}

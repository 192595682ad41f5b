package dev.postern.local;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads the settings that an operator wrote for every service of a local Space. */
public final class OperatorSettings {
    private OperatorSettings() {}

    /** Whether some service reads this group of keys. A service would ignore a misspelled group without a word. */
    public static boolean isKnown(String key) {
        return key.matches(
                "(quarkus|postern\\.(service|database|keys|sandbox|builds|translation|controller|egress|r2|oauth|audit|events))\\..+");
    }

    public static Map<String, String> read(Path file) throws IOException {
        Properties properties = new Properties();
        try {
            if (Files.exists(file)) {
                properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
            }
        } catch (CharacterCodingException e) {
            throw new SpaceException(file + " is not UTF-8. Save it as UTF-8");
        } catch (IllegalArgumentException e) {
            throw new SpaceException(file + " has a malformed \\u escape. Write a backslash as \\\\");
        }
        Map<String, String> settings = new TreeMap<>();
        for (String key : properties.stringPropertyNames()) {
            if (!isKnown(key)) {
                throw new SpaceException(file + ": no service reads " + key + ". See docs/settings.md");
            }
            settings.put(key, properties.getProperty(key).strip());
        }
        return settings;
    }
}

package dev.postern.builder.pack;

import dev.postern.spec.json.CanonicalJson;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;

/** One file a message, at {@code POLICY/MESSAGE.json}. Processes may share the directory; a damaged file is a miss. */
public record DirectoryTranslationCache(Path directory) implements TranslationCache {
    @Override
    public Map<String, String> get(Digest policy, String messageId) {
        Path file = file(policy, messageId);
        try {
            return MessageTemplates.fromJson(StrictJson.parse(Files.readAllBytes(file)));
        } catch (NoSuchFileException | MalformedJsonException e) {
            return Map.of();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the translation cache at " + file, e);
        }
    }

    @Override
    public void put(Digest policy, String messageId, Map<String, String> templates) {
        Path file = file(policy, messageId);
        try {
            Path draft = Files.createTempFile(Files.createDirectories(directory.resolve(policy.hex())), ".", ".tmp");
            Files.write(draft, CanonicalJson.write(MessageTemplates.toJson(templates)));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot write the translation cache at " + file, e);
        }
    }

    private Path file(Digest policy, String messageId) {
        return directory.resolve(policy.hex()).resolve(messageId + ".json");
    }
}

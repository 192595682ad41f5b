package dev.postern.service.access;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.postern.service.ServiceConfig;
import dev.postern.service.SettingFile;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.Priority;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The callers that the operator configured: other Services and the operator. Consulted before any database. */
@Singleton
@Priority(1)
public final class TokenHashFiles implements Authenticator {
    private static final String PROPERTY = "postern.service.callers-dir";
    private static final String SUFFIX = ".sha256";

    private final Map<String, Caller> callersByHash = new HashMap<>();

    TokenHashFiles(ServiceConfig config) {
        SettingFile directory = new SettingFile(PROPERTY, config.callersDir());
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory.path(), "*" + SUFFIX)) {
            files.forEach(this::load);
        } catch (IOException e) {
            throw directory.invalid("is not a readable directory");
        }
        if (callersByHash.isEmpty()) {
            throw directory.invalid("names no caller; add a <caller>" + SUFFIX + " file");
        }
    }

    /** A key that every replica has and the database has not. It changes whenever a caller's token does. */
    public Secret sharedKey() {
        return new Secret(String.join(" ", new TreeSet<>(callersByHash.keySet())));
    }

    private void load(Path path) {
        SettingFile file = new SettingFile(PROPERTY, path);
        String name = path.getFileName().toString();
        String role = name.substring(0, name.length() - SUFFIX.length());
        Caller caller = new Caller(role, role, Optional.empty());
        for (String hash : file.text().lines().toList()) {
            if (!hash.matches("[0-9a-f]{64}")) {
                throw file.invalid("must hold one SHA-256 a line, as 64 lowercase hex digits");
            }
            if (callersByHash.put(hash, caller) != null) {
                throw file.invalid("repeats a hash; every caller needs a token of its own");
            }
        }
    }

    @Override
    public Uni<Optional<Caller>> callerOf(Digest tokenHash) {
        byte[] presented = tokenHash.hex().getBytes(US_ASCII);
        Caller found = null;
        for (var known : callersByHash.entrySet()) {
            if (MessageDigest.isEqual(known.getKey().getBytes(US_ASCII), presented)) {
                found = known.getValue();
            }
        }
        return Uni.createFrom().item(Optional.ofNullable(found));
    }
}

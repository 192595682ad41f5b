package dev.postern.local;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.postern.crypto.KeyRing;
import dev.postern.spec.value.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Generates the tokens, passwords and key rings of a home. What exists is never replaced. */
public final class SpaceSecrets {
    private SpaceSecrets() {}

    static void generateMissing(Home home) throws IOException {
        generateOnce(home.database(), home.passwordFile(Postgres.ADMINISTRATOR), SpaceSecrets::token);
        generateForServices(home);
    }

    /** All but what only a PostgreSQL server of the home's own needs. */
    public static void generateForServices(Home home) throws IOException {
        generate(home.operatorTokenFile(), SpaceSecrets::token);
        for (Service service : Service.values()) {
            if (!service.peers().isEmpty()) {
                generate(home.tokenFile(service), SpaceSecrets::token);
            }
            if (service.hasDatabase()) {
                generate(home.passwordFile(service), SpaceSecrets::token);
            }
            if (service.hasKeys()) {
                generateOnce(home.database(), home.keysFile(service), KeyRing::generate);
            }
        }
    }

    static void generateMissing(Postgres.Cluster tenants, Path provisionerToken) throws IOException {
        generateOnce(tenants.data(), tenants.passwordFile(), SpaceSecrets::token);
        generate(provisionerToken, SpaceSecrets::token);
    }

    /** Writes the token hash of each caller of {@code service}, and returns the files' names. */
    public static List<String> admitCallers(Home home, Service service, Path directory) throws IOException {
        List<String> files = new ArrayList<>();
        if (service == Service.CONTROLLER) {
            files.add(admit(directory, "operator", home.operatorToken()));
        }
        for (Service caller : Service.values()) {
            if (caller.peers().contains(service)) {
                files.add(admit(directory, caller.id(), home.token(caller)));
            }
        }
        return files;
    }

    static String admit(Path directory, String caller, Secret token) throws IOException {
        String file = caller + ".sha256";
        PrivateFiles.write(directory.resolve(file), (token.digest().hex() + "\n").getBytes(US_ASCII));
        return file;
    }

    /** For a secret that the database depends on: a new one would only hide that the old one is lost. */
    private static void generateOnce(Path data, Path file, Supplier<byte[]> content) throws IOException {
        if (Files.exists(data) && !Files.exists(file)) {
            throw new SpaceException(
                    file + " is missing, and this Space's data cannot be opened without it. Restore it from a backup");
        }
        generate(file, content);
    }

    private static void generate(Path file, Supplier<byte[]> content) throws IOException {
        if (!Files.exists(file)) {
            PrivateFiles.write(file, content.get());
        }
    }

    private static byte[] token() {
        return Secret.randomToken().reveal().getBytes(US_ASCII);
    }
}

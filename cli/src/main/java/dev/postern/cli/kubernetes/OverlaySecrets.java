package dev.postern.cli.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.cli.certificate.Pem;
import dev.postern.local.DatabaseRoles;
import dev.postern.local.Home;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.local.SpaceSecrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** An overlay's private part: the files, named as in a local Space, and the Secrets that Kustomize makes of them. */
record OverlaySecrets(Path overlay) {
    static final String DIRECTORY = "secrets";
    static final String DATABASE_AUTHORITIES = "database.crt";

    private static final String OPENING = """
            # Each Secret's name ends in a hash of its content, so a changed file rolls the services that read it.
            apiVersion: kustomize.config.k8s.io/v1beta1
            kind: Kustomization

            generatorOptions:
              labels: {app.kubernetes.io/part-of: postern}

            secretGenerator:
            """;

    Home home() {
        return new Home(overlay);
    }

    Path directory() {
        return overlay.resolve(DIRECTORY);
    }

    Path rolesFile() {
        return directory().resolve("roles.sql");
    }

    /** Returns when the services' certificates expire. */
    Instant generate(Site site) throws IOException {
        write(".gitignore", "*\n");
        SpaceSecrets.generateForServices(home());
        Instant expiry = new Certificates(directory()).generate(site.name());
        PrivateFiles.write(
                rolesFile(),
                DatabaseRoles.script(
                                home(),
                                site.name(),
                                site.database().name(),
                                site.database().plainPasswords())
                        .getBytes(UTF_8));

        StringBuilder secrets = new StringBuilder(OPENING);
        List<String> authorities = new ArrayList<>(List.of(Certificates.TRUSTED));
        if (site.database().hasTls()) {
            write(DATABASE_AUTHORITIES, Pem.write(site.database().authorities()));
            authorities.add(DATABASE_AUTHORITIES);
        }
        secrets.append(secret("authorities", "Opaque", authorities));
        for (Service service : Service.values()) {
            secrets.append(secret(service.module(), "Opaque", filesOf(service)));
        }
        for (Service service : Certificates.SERVERS) {
            secrets.append(secret(
                    service.module() + "-tls",
                    "kubernetes.io/tls",
                    List.of("tls.crt=" + service.id() + ".crt", "tls.key=" + service.id() + ".key")));
        }
        write("kustomization.yaml", secrets.toString());
        return expiry;
    }

    private List<String> filesOf(Service service) throws IOException {
        List<String> files = new ArrayList<>(SpaceSecrets.admitCallers(home(), service, directory()));
        if (!service.peers().isEmpty()) {
            files.add("token=" + home().tokenFile(service).getFileName());
        }
        if (service.hasDatabase()) {
            files.add("password=" + home().passwordFile(service).getFileName());
        }
        if (service.hasKeys()) {
            files.add("keys.json=" + home().keysFile(service).getFileName());
        }
        return files;
    }

    private static String secret(String name, String type, List<String> files) {
        return "  - name: " + name + "\n    type: " + type + "\n    files: [" + String.join(", ", files) + "]\n";
    }

    private void write(String file, String text) throws IOException {
        PrivateFiles.write(directory().resolve(file), text.getBytes(UTF_8));
    }
}

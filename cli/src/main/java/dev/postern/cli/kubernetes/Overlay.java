package dev.postern.cli.kubernetes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.cli.CommandException;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a Kustomize overlay like k8s/overlays/sample, with its secrets.
 *
 * @param manifests the directory k8s/, which the overlay refers to and does not copy, so that it follows an upgrade
 */
record Overlay(Site site, Path manifests) {
    private static final String KUSTOMIZATION = "kustomization.yaml";
    private static final String SETTINGS = "postern.properties";
    private static final String NETWORK = "network.yaml";

    /** Refuses a directory that has any of the overlay's files. Returns when the services' certificates expire. */
    Instant write(Path directory) throws IOException {
        Path source = manifests.toRealPath();
        if (Files.exists(directory, NOFOLLOW_LINKS) && !Files.isDirectory(directory)) {
            throw new CommandException("overlay-exists", directory + " is not a directory. Nothing was changed");
        }
        for (String name : List.of(OverlaySecrets.DIRECTORY, KUSTOMIZATION, SETTINGS, NETWORK)) {
            if (Files.exists(directory.resolve(name), NOFOLLOW_LINKS)) {
                throw new CommandException(
                        "overlay-exists",
                        directory.resolve(name) + " exists, so nothing was changed. Edit that overlay, or name"
                                + " another directory for another Space");
            }
        }
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
        Path real = directory.toRealPath();
        // Of two commands at once, only one gets past this file.
        Files.writeString(real.resolve(KUSTOMIZATION), kustomization(real.relativize(source)), CREATE_NEW);
        Files.writeString(real.resolve(SETTINGS), settings(), CREATE_NEW);
        Files.writeString(real.resolve(NETWORK), network(), CREATE_NEW);
        return new OverlaySecrets(real).generate(site);
    }

    private String kustomization(Path toManifests) {
        String images = Stream.concat(Stream.of(Service.values()).map(Service::module), Stream.of("runtime"))
                .map(image -> "  - {name: postern/%1$s, newName: \"%2$s/%1$s\"}".formatted(image, site.registry()))
                .collect(joining("\n"));
        return """
                apiVersion: kustomize.config.k8s.io/v1beta1
                kind: Kustomization

                resources:
                  - %1$s
                  - network.yaml
                  - secrets

                components:
                  - %2$s

                configMapGenerator:
                  # The Space's name, and so that of its namespaces and database roles.
                  - name: space
                    literals: [name=%3$s]
                    options:
                      annotations: {config.kubernetes.io/local-config: "true"}
                  - name: operator-settings
                    files: [postern.properties]
                    options:
                      labels: {app.kubernetes.io/part-of: postern}

                images:
                %4$s

                patches:
                  # Without /spec/ingressClassName, the cluster's default class serves it.
                  - target: {kind: Ingress}
                    patch: |
                      - {op: replace, path: /spec/rules/0/host, value: "%5$s"}
                      - {op: replace, path: /spec/tls/0/hosts/0, value: "%5$s"}
                """.formatted(
                        quoted(toManifests.resolve("base")),
                        quoted(toManifests.resolve("naming")),
                        site.name(),
                        images,
                        site.host());
    }

    private String settings() {
        String settings = """
                # Every service reads these settings.
                postern.controller.public-url=https://%s
                postern.database.url=%s
                """.formatted(site.host(), site.database().url());
        return site.database().hasTls()
                ? settings + "postern.database.ca-file=/etc/postern/authorities/" + OverlaySecrets.DATABASE_AUTHORITIES
                        + (site.database().verifiesHost() ? "\n" : "\npostern.database.verify-host=false\n")
                : settings;
    }

    private String network() {
        return "# The openings that depend on the cluster. Add one for a private API, a proxy or a collector of traces.\n"
                + policy(
                        "database",
                        Stream.of(Service.values()).filter(Service::hasDatabase),
                        site.database().opening())
                + "---\n"
                + policy("api-server", Stream.of(Service.values()).filter(Service::hasSandbox), site.apiServer());
    }

    private static String policy(String name, Stream<Service> services, Opening opening) {
        return """
                apiVersion: networking.k8s.io/v1
                kind: NetworkPolicy
                metadata:
                  name: %s
                spec:
                  podSelector:
                    matchExpressions:
                      - {key: app.kubernetes.io/name, operator: In, values: [%s]}
                  policyTypes: [Egress]
                  egress:
                    - to: [%s]
                      ports: [{port: %s}]
                """.formatted(
                        name,
                        services.map(Service::module).collect(joining(", ")),
                        opening.networks().stream()
                                .map(network -> "{ipBlock: {cidr: \"" + network + "\"}}")
                                .collect(joining(", ")),
                        opening.port());
    }

    /** A JSON string is a YAML string too. */
    private static String quoted(Path path) {
        return TextNode.valueOf(path.toString()).toString();
    }
}

package dev.postern.cli.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.cli.certificate.Authority;
import dev.postern.cli.certificate.CertifiedKey;
import dev.postern.cli.certificate.Pem;
import dev.postern.local.Installation;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverlayTest {
    private final Overlay overlay =
            new Overlay(SiteTest.site(Map.of()), Installation.current().root().resolve("k8s"));

    @TempDir
    Path directory;

    @Test
    void write_secrets_arePrivateAndIgnoredByGit() throws IOException {
        overlay.write(directory);

        assertThat(mode(secrets())).isEqualTo("rwx------");
        assertThat(contents()).containsEntry(".gitignore", "*\n");
        for (String file : contents().keySet()) {
            assertThat(mode(secrets().resolve(file))).as(file).isEqualTo("rw-------");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"secrets", "kustomization.yaml", "postern.properties", "network.yaml"})
    void write_anyFileInTheWay_writesNothing(String name) throws IOException {
        Path existing = Files.writeString(directory.resolve(name), "mine");

        assertThatThrownBy(() -> overlay.write(directory)).hasMessageContaining(existing + " exists");
        assertThat(directory.toFile().list()).containsExactly(name);
        assertThat(existing).hasContent("mine");
    }

    @Test
    void renew_replacesTheServicesCertificatesAndNothingElse() throws Exception {
        overlay.write(directory);
        Map<String, String> before = contents();

        new Certificates(secrets()).renew();

        assertThat(contents().entrySet())
                .filteredOn(file -> !file.getValue().equals(before.get(file.getKey())))
                .map(Map.Entry::getKey)
                .containsExactlyInAnyOrder(
                        "contract.crt", "contract.key", "egress.crt", "egress.key", "credential.crt", "credential.key");
        for (Service service : Certificates.SERVERS) {
            X509Certificate issued = certificate(service.id() + ".crt");
            issued.verify(certificate("services.crt").getPublicKey());
            assertThat(issued.getSubjectAlternativeNames()).containsExactly(List.of(2, service.module()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3650 | authority.key                            | is not the key of
            3650 | authority.key authority.crt              | is not in services.crt
            300  | authority.key authority.crt services.crt | expires within a year
            """)
    void renew_unusableAuthority_changesNothing(int days, String replaced, String reason) throws Exception {
        overlay.write(directory);
        CertifiedKey other = Authority.generate("other", Duration.ofDays(days)).identity();
        for (String file : replaced.split(" ", -1)) {
            Files.writeString(secrets().resolve(file), file.endsWith(".key") ? other.keyPem() : other.certificatePem());
        }
        Map<String, String> before = contents();

        assertThatThrownBy(new Certificates(secrets())::renew).hasMessageContaining(reason);
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void certificates_asEditorsSaveThem_areTheSameButAKeyAmongThemIsRefused() throws Exception {
        CertifiedKey authority =
                Authority.generate("database", Duration.ofDays(1)).identity();
        String pem = authority.certificatePem();
        Path file = directory.resolve("bundle.pem");

        Files.writeString(file, "\uFEFF" + (pem + pem).strip().replace("\n", "\r\n"));
        assertThat(Pem.certificates(file)).containsExactly(authority.certificate(), authority.certificate());
        for (String bad : List.of("", "text", pem + authority.keyPem(), pem.substring(0, 100))) {
            Files.writeString(file, bad);
            assertThatThrownBy(() -> Pem.certificates(file)).hasMessageContaining(file + " must hold certificates");
        }
    }

    private Path secrets() {
        return directory.resolve("secrets");
    }

    private X509Certificate certificate(String file) throws IOException {
        return Pem.certificates(secrets().resolve(file)).get(0);
    }

    private Map<String, String> contents() throws IOException {
        Map<String, String> contents = new HashMap<>();
        try (Stream<Path> files = Files.list(secrets())) {
            for (Path file : files.toList()) {
                contents.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return contents;
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}

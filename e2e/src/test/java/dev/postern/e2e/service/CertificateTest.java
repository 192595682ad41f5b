package dev.postern.e2e.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.postern.cli.certificate.CertifiedKey;
import dev.postern.cli.certificate.Pem;
import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Space;
import dev.postern.e2e.harness.Unchecked;
import dev.postern.e2e.harness.UsesSpace;
import dev.postern.local.Installation;
import dev.postern.local.Ports;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import dev.postern.local.ServiceProcess;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One controller with the settings of k8s/ingress-tls, and a database whose certificate has no usable name. */
@UsesSpace
class CertificateTest {
    @Test
    void controller_servesTls_reloadsItsCertificate_andChecksTheDatabaseByAuthorityAlone(
            Space space, @TempDir Path directory) throws Exception {
        ThrowawayAuthority authority = new ThrowawayAuthority();
        int port = Ports.free().database();
        CertifiedKey first = store(authority.issue(List.of("controller-svc")), directory, "tls");
        store(authority.issue(List.of("project-instance")), directory, "database");
        Path trusted = Files.writeString(directory.resolve("ca.crt"), authority.pem());
        Properties component = new Properties();
        component.load(new StringReader(
                Files.readString(Installation.current().root().resolve("k8s/ingress-tls/ingress-tls.properties"))
                        .replace("/etc/postern/tls", directory.toString())
                        .replace("=8080", "=" + port)
                        .replace("=1h", "=1s")));
        Map<String, String> settings = new HashMap<>(
                Map.of("postern.database.ca-file", trusted.toString(), "postern.database.verify-host", "false"));
        component.forEach((name, value) -> settings.put(name.toString(), value.toString()));
        space.update("alter system set ssl_cert_file = '" + directory + "/database.crt'");
        space.update("alter system set ssl_key_file = '" + directory + "/database.key'");
        useTls(space, true);
        try (ServiceProcess controller = space.startReplica(Service.CONTROLLER, settings)) {
            Eventually.get(() -> shown(port, trusted), Optional.of(first.certificate())::equals);
            CertifiedKey renewed = store(authority.issue(List.of("controller-svc")), directory, "tls");
            Eventually.get(() -> shown(port, trusted), Optional.of(renewed.certificate())::equals);
            assertThat(controller.isHealthy()).isTrue();
        } finally {
            useTls(space, false);
        }
    }

    private static void useTls(Space space, boolean on) throws SQLException {
        space.update("alter system set ssl = " + on);
        space.update("do $$ begin perform pg_reload_conf(); end $$");
    }

    private static CertifiedKey store(CertifiedKey issued, Path directory, String name) throws IOException {
        PrivateFiles.write(directory.resolve(name + ".key"), issued.keyPem().getBytes(UTF_8));
        PrivateFiles.write(
                directory.resolve(name + ".crt"), issued.certificatePem().getBytes(UTF_8));
        return issued;
    }

    /** Empty while the port is not yet open, or is being given its new certificate. */
    private static Optional<Object> shown(int port, Path trusted) {
        SSLContext client = Unchecked.get(() -> {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setCertificateEntry("authority", Pem.certificates(trusted).get(0));
            TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        });
        try (SSLSocket socket =
                (SSLSocket) client.getSocketFactory().createSocket(InetAddress.getLoopbackAddress(), port)) {
            socket.startHandshake();
            return Optional.of(socket.getSession().getPeerCertificates()[0]);
        } catch (IOException notNow) {
            return Optional.empty();
        }
    }
}

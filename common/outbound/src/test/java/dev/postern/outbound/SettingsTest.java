package dev.postern.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.postern.service.tls.TrustedAuthorities;
import io.quarkus.runtime.configuration.ConfigurationException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @Test
    void defaults_mapNothingAndUseNoProxy() {
        EgressConfig config = Settings.of(Map.of());

        assertThat(config.hostMap()).isEmpty();
        assertThat(config.caFiles()).isEmpty();
        assertThat(config.proxy()).isEmpty();
        assertThat(config.maxCalls()).isEqualTo(64);
        assertThat(config.keepAlive()).isEqualTo(Duration.ofSeconds(30));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            host-map."API.example.com" | 10.0.0.7:8443
            host-map."api.example.com" | https://10.0.0.7:8443
            host-map."api.example.com" | 10.0.0.7:84430
            host-map."api.example.com" | :8443
            proxy                      | proxy.example.com:3128
            proxy                      | https://proxy.example.com:3128
            proxy                      | http://proxy.example.com
            proxy                      | http://me:canary@proxy.example.com:3128
            plain-http                 | api.example.com
            proxy-resolves             | true
            keep-alive                 | 0s
            ca-files                   | no-such-file.pem
            """)
    void start_badSetting_namesTheProperty(String name, String value) {
        EgressConfig config = Settings.of(Map.of("postern.egress." + name, value));

        assertThatThrownBy(() -> new Dialer(config, null, new PooledConnector(config, null, InstantSource.system())))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageStartingWith("postern.egress." + name)
                .hasMessageNotContaining("canary");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "not a certificate"})
    void authorities_fileWithoutCertificates_isRefused(String content, @TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("ca.pem"), content);

        assertThatThrownBy(() -> TrustedAuthorities.systemAnd("postern.egress.ca-files", List.of(file)))
                .hasMessageContaining("PEM certificates");
    }

    @Test
    void authorities_fileWithBomCrlfAndNoFinalNewline_isReadAndKeepsTheSystemsOwn(@TempDir Path directory)
            throws Exception {
        X509Certificate[] system = issuers(List.of());
        String pem = "\uFEFF-----BEGIN CERTIFICATE-----\r\n"
                + Base64.getMimeEncoder().encodeToString(system[0].getEncoded()) + "\r\n-----END CERTIFICATE-----";

        assertThat(issuers(List.of(Files.writeString(directory.resolve("ca.pem"), pem))))
                .hasSizeGreaterThan(1)
                .containsOnly(system);
    }

    private static X509Certificate[] issuers(List<Path> files) {
        return ((X509TrustManager) TrustedAuthorities.systemAnd("postern.egress.ca-files", files)
                        .getTrustManagers()[0])
                .getAcceptedIssuers();
    }
}

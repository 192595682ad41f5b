package dev.postern.e2e.bench;

import dev.postern.cli.demo.ThrowawayAuthority;
import dev.postern.e2e.harness.Daemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Random;

/** nginx twice over: as the provider, which wants a credential over TLS, and as the proxy that adds one. */
final class Nginx implements AutoCloseable {
    static final String HOST = "api.example.com";
    static final String KEY = "bench-5d41402abc4b2a76b9719d911017c592";

    private static final String FRAME = """
            daemon off; worker_processes auto; pid %1$s/%2$s.pid; error_log stderr;
            %3$s
            events {}
            http {
              access_log off; keepalive_requests 100000000;
              client_body_temp_path %1$s; proxy_temp_path %1$s; fastcgi_temp_path %1$s; uwsgi_temp_path %1$s;
              scgi_temp_path %1$s;
              %4$s
            }
            """;

    private final int providerPort = Daemon.freePort();
    private final int proxyPort = Daemon.freePort();
    private final Path directory;
    private final Daemon provider;
    private final Daemon proxy;

    Nginx(String program, Path directory) throws IOException, GeneralSecurityException, InterruptedException {
        this.directory = directory;
        ThrowawayAuthority authority = new ThrowawayAuthority();
        var identity = authority.issue(List.of(HOST));
        Files.writeString(directory.resolve("ca.pem"), authority.pem());
        Files.writeString(directory.resolve("provider.pem"), identity.certificatePem() + identity.keyPem());
        Files.writeString(
                Files.createDirectories(directory.resolve("repos/acme")).resolve("app"), "a".repeat(1024));
        Files.writeString(
                Files.createDirectories(directory.resolve("v1/users")).resolve("me"), "{\"name\":\"Marker\"}");
        for (int kib : List.of(1, 400, 4096)) {
            byte[] noise = new byte[kib * 768];
            new Random(kib).nextBytes(noise);
            Files.write(directory.resolve(kib + "k"), Base64.getEncoder().encode(noise));
        }
        provider = start(program, "provider", providerPort, """
                server {
                  listen 127.0.0.1:%2$d ssl; ssl_certificate %1$s/provider.pem; ssl_certificate_key %1$s/provider.pem;
                  root %1$s;
                    default_type application/json; open_file_cache max=8;
                  if ($http_authorization != "Bearer %3$s") { return 401; }
                }""".formatted(directory, providerPort, KEY));
        proxy = start(program, "proxy", proxyPort, """
                upstream provider { server 127.0.0.1:%2$d; keepalive 32; keepalive_requests 100000000; }
                server {
                  listen 127.0.0.1:%3$d reuseport;
                  location / {
                    proxy_pass https://provider; proxy_http_version 1.1; proxy_set_header Connection "";
                    proxy_set_header Authorization "Bearer %4$s";
                    proxy_ssl_verify on; proxy_ssl_trusted_certificate %1$s/ca.pem; proxy_ssl_name %5$s;
                  }
                }""".formatted(directory, providerPort, proxyPort, KEY, HOST));
    }

    String providerUrl() {
        return "https://127.0.0.1:" + providerPort;
    }

    String proxyUrl() {
        return "http://127.0.0.1:" + proxyPort;
    }

    /** The settings that lead egress-svc to the provider. */
    String settings() {
        return "postern.egress.host-map.\"%s\"=127.0.0.1:%d\npostern.egress.ca-files=%s/ca.pem\n"
                .formatted(HOST, providerPort, directory);
    }

    Load.Callers proxiedCalls(int kib) {
        return Load.sending(proxyPort, List.of(Wire.request("GET", "/" + kib + "k", "none", "")), "");
    }

    @Override
    public void close() {
        proxy.close();
        provider.close();
    }

    private Daemon start(String program, String name, int port, String http) throws IOException, InterruptedException {
        // Root's workers would otherwise become a user who cannot read the directory.
        String user = System.getProperty("user.name").equals("root") ? "user root;" : "";
        Path configuration =
                Files.writeString(directory.resolve(name + ".conf"), FRAME.formatted(directory, name, user, http));
        return Daemon.start(
                port, directory.resolve(name + ".log"), program, "-e", "stderr", "-c", configuration.toString());
    }
}

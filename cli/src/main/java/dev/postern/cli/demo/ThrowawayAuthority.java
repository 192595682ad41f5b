package dev.postern.cli.demo;

import dev.postern.cli.certificate.Authority;
import dev.postern.cli.certificate.CertifiedKey;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A certificate authority for local stand-ins of real providers. Its key exists only in this object. */
public final class ThrowawayAuthority {
    private static final Duration LIFETIME = Duration.ofDays(30);

    private final Authority authority;

    public ThrowawayAuthority() throws GeneralSecurityException, IOException {
        authority = Authority.generate("Postern throwaway authority", LIFETIME);
    }

    /** The certificate that a client must trust. */
    public String pem() throws IOException {
        return authority.identity().certificatePem();
    }

    /** A new key and certificate for {@code hosts}. */
    public CertifiedKey issue(List<String> hosts) throws GeneralSecurityException, IOException {
        return authority.issue("Postern stand-in provider", hosts, LIFETIME);
    }

    /** The TLS context of a server with a new certificate for {@code hosts}. */
    public SSLContext serverContext(List<String> hosts) throws GeneralSecurityException, IOException {
        CertifiedKey server = issue(hosts);
        Certificate[] chain = {server.certificate(), authority.identity().certificate()};
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, noPassword);
        store.setKeyEntry("server", server.key(), noPassword, chain);
        KeyManagerFactory managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        managers.init(store, noPassword);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        return context;
    }
}

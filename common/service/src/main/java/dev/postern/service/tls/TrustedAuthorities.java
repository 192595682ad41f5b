package dev.postern.service.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.service.ServiceConfig;
import dev.postern.service.SettingFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** The certificate authorities that a Service's outgoing connections trust. */
public final class TrustedAuthorities {
    private TrustedAuthorities() {}

    /** The system's authorities together with those in the files that {@code property} names. */
    public static TrustManagerFactory systemAnd(String property, List<Path> caFiles) {
        try {
            X509TrustManager system = (X509TrustManager) trusting(null).getTrustManagers()[0];
            List<Certificate> authorities = new ArrayList<>(List.of(system.getAcceptedIssuers()));
            caFiles.forEach(file -> authorities.addAll(read(new SettingFile(property, file))));
            return only(authorities);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("the system's certificate authorities cannot be loaded", e);
        }
    }

    /** Who may vouch for another Service: the Space's own authority if it has one, or else the system's. */
    public static Optional<TrustManagerFactory> ofServices(ServiceConfig config) {
        return config.caFile().map(file -> only(read(new SettingFile("postern.service.ca-file", file))));
    }

    /** For the JDK's HTTP client. */
    public static SSLContext context(TrustManagerFactory trust) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static TrustManagerFactory only(Collection<? extends Certificate> authorities) {
        try {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate authority : authorities) {
                store.setCertificateEntry("authority-" + store.size(), authority);
            }
            return trusting(store);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static TrustManagerFactory trusting(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return factory;
    }

    private static Collection<? extends Certificate> read(SettingFile file) {
        String remedy = "must hold one or more PEM certificates and nothing else";
        // The parser would silently skip a certificate that starts with a byte order mark.
        byte[] pem = file.text().replace("\uFEFF", "").getBytes(UTF_8);
        try {
            Collection<? extends Certificate> certificates =
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem));
            if (certificates.isEmpty()) {
                throw file.invalid(remedy);
            }
            return certificates;
        } catch (CertificateException e) {
            throw file.invalid(remedy);
        }
    }
}

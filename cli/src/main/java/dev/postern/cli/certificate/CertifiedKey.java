package dev.postern.cli.certificate;

import java.io.IOException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;

/** A certificate and its private key. */
public record CertifiedKey(X509Certificate certificate, PrivateKey key) {
    public String certificatePem() throws IOException {
        return Pem.write(List.of(certificate));
    }

    /** In PKCS #8, unencrypted. */
    public String keyPem() throws IOException {
        return Pem.write(List.of(new JcaPKCS8Generator(key, null)));
    }

    @Override
    public String toString() {
        return certificate.getSubjectX500Principal().getName();
    }
}

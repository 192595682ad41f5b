package dev.postern.cli.certificate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.cli.CommandException;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;

/** Certificates and keys as PEM text. */
public final class Pem {
    private static final String CERTIFICATES = "certificates";

    private Pem() {}

    public static String write(List<?> objects) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            for (Object object : objects) {
                writer.writeObject(object);
            }
        }
        return text.toString();
    }

    /** One or more. */
    public static List<X509Certificate> certificates(Path file) throws IOException {
        List<X509Certificate> certificates = new ArrayList<>();
        for (X509CertificateHolder holder : read(file, X509CertificateHolder.class, CERTIFICATES)) {
            try {
                certificates.add(new JcaX509CertificateConverter().getCertificate(holder));
            } catch (CertificateException e) {
                throw invalid(file, CERTIFICATES);
            }
        }
        return certificates;
    }

    public static PrivateKey key(Path file) throws IOException {
        return new JcaPEMKeyConverter()
                .getPrivateKey(read(file, PrivateKeyInfo.class, "an unencrypted PKCS #8 key")
                        .get(0));
    }

    private static <T> List<T> read(Path file, Class<T> type, String expected) throws IOException {
        // The parser would silently pass over a block that begins with a byte-order mark.
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        List<T> objects = new ArrayList<>();
        try (PEMParser parser = new PEMParser(new StringReader(text))) {
            for (Object object = parser.readObject(); object != null; object = parser.readObject()) {
                objects.add(type.cast(object));
            }
        } catch (IOException | RuntimeException e) {
            throw invalid(file, expected);
        }
        if (objects.isEmpty()) {
            throw invalid(file, expected);
        }
        return objects;
    }

    private static CommandException invalid(Path file, String expected) {
        return new CommandException("pem-invalid", file + " must hold " + expected + " in PEM form, and nothing else");
    }
}

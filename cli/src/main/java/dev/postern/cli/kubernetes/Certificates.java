package dev.postern.cli.kubernetes;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.postern.cli.CommandException;
import dev.postern.cli.certificate.Authority;
import dev.postern.cli.certificate.CertifiedKey;
import dev.postern.cli.certificate.Pem;
import dev.postern.local.PrivateFiles;
import dev.postern.local.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A Space's own authority, whose key never goes to the cluster, and a certificate for each service that others call. */
record Certificates(Path directory) {
    static final List<Service> SERVERS = List.of(Service.CONTRACT, Service.EGRESS, Service.CREDENTIAL);
    /** What the services trust. It is apart from the authority's own file, so that two authorities can overlap. */
    static final String TRUSTED = "services.crt";

    private static final String AUTHORITY = "authority";
    private static final Duration AUTHORITY_LIFETIME = Duration.ofDays(3650);
    private static final Duration LIFETIME = Duration.ofDays(365);

    /** Returns when the services' certificates expire. */
    Instant generate(String space) throws IOException {
        try {
            CertifiedKey authority =
                    Authority.generate("Postern " + space, AUTHORITY_LIFETIME).identity();
            store(AUTHORITY, authority);
            write(TRUSTED, authority.certificatePem());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        return renew();
    }

    /** Returns when the new certificates expire. */
    Instant renew() throws IOException {
        Path certificate = directory.resolve(AUTHORITY + ".crt");
        Path key = directory.resolve(AUTHORITY + ".key");
        CertifiedKey signer = new CertifiedKey(Pem.certificates(certificate).get(0), Pem.key(key));
        if (!Pem.certificates(directory.resolve(TRUSTED)).contains(signer.certificate())) {
            throw unusable(certificate + " is not in " + TRUSTED + ", so no service would trust what it signs");
        }
        Instant expiry = signer.certificate().getNotAfter().toInstant();
        if (expiry.isBefore(Instant.now().plus(LIFETIME))) {
            throw unusable(certificate + " expires within a year. Replace it as docs/keys.md describes");
        }
        try {
            for (Service service : SERVERS) {
                CertifiedKey issued =
                        new Authority(signer).issue(service.module(), List.of(service.module()), LIFETIME);
                store(service.id(), issued);
                expiry = issued.certificate().getNotAfter().toInstant();
            }
        } catch (GeneralSecurityException e) {
            throw unusable(key + " is not the key of " + certificate);
        }
        return expiry;
    }

    private void store(String name, CertifiedKey identity) throws IOException {
        write(name + ".key", identity.keyPem());
        write(name + ".crt", identity.certificatePem());
    }

    private void write(String file, String pem) throws IOException {
        PrivateFiles.write(directory.resolve(file), pem.getBytes(US_ASCII));
    }

    private static CommandException unusable(String detail) {
        return new CommandException("authority-unusable", detail);
    }
}

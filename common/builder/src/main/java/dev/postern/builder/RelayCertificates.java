package dev.postern.builder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.ExtensionsGenerator;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.params.ECNamedDomainParameters;
import org.bouncycastle.crypto.params.ECPrivateKeyParameters;
import org.bouncycastle.crypto.params.ECPublicKeyParameters;
import org.bouncycastle.crypto.signers.DSADigestSigner;
import org.bouncycastle.crypto.signers.ECDSASigner;
import org.bouncycastle.crypto.signers.HMacDSAKCalculator;
import org.bouncycastle.crypto.util.PrivateKeyInfoFactory;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;

/**
 * What the relay shows to the programs in its own sandbox. Nothing else trusts these, so their keys are no secret, and are the
 * same in every build. That keeps an artifact's digest reproducible.
 */
final class RelayCertificates {
    private static final String AUTHORITY = "Postern relay authority";
    private static final String SERVER = "Postern relay";

    private final ECNamedDomainParameters curve = ECNamedDomainParameters.lookup(X9ObjectIdentifiers.prime256v1);

    String authority() throws IOException {
        ExtensionsGenerator extensions = new ExtensionsGenerator();
        extensions.addExtension(Extension.basicConstraints, true, new BasicConstraints(0));
        extensions.addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
        return certificate(AUTHORITY, extensions);
    }

    /** The server's certificate and key. */
    String identity(List<String> hosts) throws IOException {
        ExtensionsGenerator extensions = new ExtensionsGenerator();
        extensions.addExtension(
                Extension.subjectAlternativeName,
                false,
                new GeneralNames(Stream.concat(hosts.stream(), Stream.of("localhost"))
                        .map(host -> new GeneralName(GeneralName.dNSName, host.replaceFirst(":.*", "")))
                        .toArray(GeneralName[]::new)));
        return certificate(SERVER, extensions)
                + pem(
                        "PRIVATE KEY",
                        PrivateKeyInfoFactory.createPrivateKeyInfo(key(SERVER)).getEncoded());
    }

    @SuppressWarnings("JavaUtilDate") // The library takes no other.
    private String certificate(String subject, ExtensionsGenerator extensions) throws IOException {
        AlgorithmIdentifier algorithm = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
        extensions.addExtension(
                Extension.subjectKeyIdentifier, false, new SubjectKeyIdentifier(subject.getBytes(UTF_8)));
        extensions.addExtension(
                Extension.authorityKeyIdentifier, false, new AuthorityKeyIdentifier(AUTHORITY.getBytes(UTF_8)));
        V3TBSCertificateGenerator generator = new V3TBSCertificateGenerator();
        generator.setSerialNumber(new ASN1Integer(subject.length()));
        generator.setSignature(algorithm);
        generator.setIssuer(new X500Name("CN=" + AUTHORITY));
        generator.setSubject(new X500Name("CN=" + subject));
        generator.setStartDate(new Time(Date.from(Instant.parse("2020-01-01T00:00:00Z"))));
        generator.setEndDate(new Time(Date.from(Instant.parse("2200-01-01T00:00:00Z"))));
        generator.setSubjectPublicKeyInfo(SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                new ECPublicKeyParameters(curve.getG().multiply(key(subject).getD()), curve)));
        generator.setExtensions(extensions.generate());
        TBSCertificate content = generator.generateTBSCertificate();
        byte[] signed = content.getEncoded("DER");
        DSADigestSigner signer =
                new DSADigestSigner(new ECDSASigner(new HMacDSAKCalculator(new SHA256Digest())), new SHA256Digest());
        signer.init(true, key(AUTHORITY));
        signer.update(signed, 0, signed.length);
        return pem(
                "CERTIFICATE",
                new DERSequence(new ASN1Encodable[] {content, algorithm, new DERBitString(signer.generateSignature())})
                        .getEncoded());
    }

    private ECPrivateKeyParameters key(String subject) {
        return new ECPrivateKeyParameters(new BigInteger(1, subject.getBytes(UTF_8)), curve);
    }

    private static String pem(String kind, byte[] der) {
        return "-----BEGIN " + kind + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der) + "\n-----END " + kind + "-----\n";
    }
}

package dev.postern.cli.kubernetes;

import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A PostgreSQL database that the operator runs.
 *
 * @param authorities those trusted for its certificate; none means a connection without TLS
 */
record ExternalDatabase(
        String url,
        String name,
        Opening opening,
        List<X509Certificate> authorities,
        boolean verifiesHost,
        boolean plainPasswords) {
    private static final Pattern URL =
            Pattern.compile("postgres(?:ql)?://([\\w.-]+|\\[[0-9a-fA-F:]+])(?::([0-9]+))?/([\\w-]{1,63})");

    ExternalDatabase {
        authorities = List.copyOf(authorities);
    }

    static ExternalDatabase parse(String url, List<String> networks, List<X509Certificate> authorities) {
        Matcher parts = URL.matcher(url);
        Site.require(
                parts.matches(),
                "--database must be postgresql://HOST:PORT/DATABASE, with no user, password or parameter."
                        + " DATABASE is letters, digits, _ and -");
        Opening opening = Opening.parse(
                "--database-network",
                networks,
                "the port of --database",
                Objects.requireNonNullElse(parts.group(2), "5432"));
        return new ExternalDatabase(
                "postgresql://" + parts.group(1) + ":" + opening.port() + "/" + parts.group(3),
                parts.group(3),
                opening,
                authorities,
                true,
                false);
    }

    /** For a managed database whose certificate names no host, or which refuses hashed passwords. */
    ExternalDatabase managed(boolean unnamed, boolean plain) {
        return new ExternalDatabase(url, name, opening, authorities, !unnamed, plain);
    }

    boolean hasTls() {
        return !authorities.isEmpty();
    }
}

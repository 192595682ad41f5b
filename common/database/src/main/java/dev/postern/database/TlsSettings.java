package dev.postern.database;

import dev.postern.service.DerivedSettings;
import java.util.Map;

/** Makes both database clients demand TLS, and check the server's certificate and name against one authority. */
@SuppressWarnings("serial")
public final class TlsSettings extends DerivedSettings {
    public TlsSettings() {
        super(
                "postern.database.ca-file",
                Map.of(
                        "quarkus.datasource.jdbc.additional-jdbc-properties.sslmode", "verify-full",
                        "quarkus.datasource.reactive.postgresql.ssl-mode", "verify-full",
                        "quarkus.datasource.reactive.hostname-verification-algorithm", "HTTPS",
                        "quarkus.datasource.reactive.trust-certificate-pem", "true"));
    }
}

package dev.postern.database;

import dev.postern.service.DerivedSettings;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes both database clients demand TLS, and check the server's certificate and name against one authority. */
@SuppressWarnings("serial")
public final class TlsSettings extends DerivedSettings {
    private static final Map<String, String> WITHOUT_NAME = Map.of("verify-full", "verify-ca", "HTTPS", "NONE");

    public TlsSettings() {
        super(
                "postern.database.ca-file",
                Map.of(
                        "quarkus.datasource.jdbc.additional-jdbc-properties.sslmode", "verify-full",
                        "quarkus.datasource.reactive.postgresql.ssl-mode", "verify-full",
                        "quarkus.datasource.reactive.hostname-verification-algorithm", "HTTPS",
                        "quarkus.datasource.reactive.trust-certificate-pem", "true"));
    }

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        ConfigValue value = super.getValue(context, name);
        if (value == null
                || value.getValue() == null
                || !name.startsWith("quarkus.datasource.")
                || !WITHOUT_NAME.containsKey(value.getValue())) {
            return value;
        }
        ConfigValue verifyHost = context.proceed("postern.database.verify-host");
        return verifyHost != null && "false".equalsIgnoreCase(verifyHost.getValue())
                ? value.withValue(WITHOUT_NAME.get(value.getValue()))
                : value;
    }
}

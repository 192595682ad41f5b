package dev.postern.e2e.postgresql;

import dev.postern.local.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.StoreScope;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Starts the PostgreSQL Service once, for every suite that takes {@link Tenants}. */
final class TenantsExtension implements ParameterResolver {
    private record Running(Tenants tenants) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            tenants.close();
            PrivateFiles.delete(tenants.home.directory());
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Tenants.class;
    }

    @Override
    public Tenants resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getStore(StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Running.class, key -> start(), Running.class)
                .tenants();
    }

    private static Running start() {
        try {
            return new Running(new Tenants(Files.createTempDirectory("postern-tenants-")));
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}

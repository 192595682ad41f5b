package dev.postern.e2e.harness;

import dev.postern.local.Service;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.StoreScope;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Starts one Space when a test first asks for it, and stops it when this fork's run ends. */
public final class SpaceExtension implements ParameterResolver {
    private static final AtomicBoolean FIRST_START = new AtomicBoolean(true);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Space.class;
    }

    @Override
    public Space resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getStore(StoreScope.LAUNCHER_SESSION, ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Space.class, key -> start(), Space.class);
    }

    /** A Space that would not start is not tried again for every remaining test. */
    private static Space start() {
        if (!FIRST_START.compareAndSet(true, false)) {
            throw new IllegalStateException("the Space did not start; the first failure says why");
        }
        String services = System.getProperty("postern.e2e.services", "controller,contract,egress,credential");
        return Unchecked.get(() -> new Space(Service.parseList(services, "postern.e2e.services")));
    }
}

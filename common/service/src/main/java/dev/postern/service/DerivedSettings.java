package dev.postern.service;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Switches some of Quarkus's settings whenever one optional setting of ours is given. */
@SuppressWarnings("serial")
public abstract class DerivedSettings implements ConfigSourceInterceptor {
    private final String property;
    private final Map<String, String> implied;

    protected DerivedSettings(String property, Map<String, String> implied) {
        this.property = property;
        this.implied = implied;
    }

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        if (implied.containsKey(name)) {
            ConfigValue given = context.proceed(property);
            if (given != null && given.getValue() != null && !given.getValue().isEmpty()) {
                return given.withName(name).withValue(implied.get(name));
            }
        }
        return context.proceed(name);
    }
}

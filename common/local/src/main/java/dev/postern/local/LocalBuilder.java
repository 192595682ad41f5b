package dev.postern.local;

import dev.postern.builder.ArtifactBuilder;
import dev.postern.builder.BuildSettings;
import dev.postern.builder.dependency.DependenciesUnavailableException;
import dev.postern.builder.pack.Packs;
import dev.postern.sandbox.Sandbox;
import dev.postern.spec.value.InvalidValueException;
import java.io.IOException;
import java.util.Map;
import java.util.function.BiFunction;

/** A builder for one job outside any Space, set up as the home's Space would be, so that digests agree. */
public final class LocalBuilder {
    private LocalBuilder() {}

    /** A wrong setting, or a failure of uv or the index, is a {@link SpaceException}. */
    public static <T> T use(Home home, BiFunction<ArtifactBuilder, Sandbox, T> job) throws IOException {
        Map<String, String> operator = OperatorSettings.read(home.settings());
        Map<String, String> settings = BuildTools.defaults(Pythons.chosen(operator));
        settings.putAll(operator);
        BuildSettings builds;
        Packs packs;
        try {
            builds = BuildSettings.from(settings);
            packs = Packs.from(settings, home.translations());
        } catch (InvalidValueException e) {
            throw new SpaceException(home.settings() + ": " + e.getMessage());
        }
        try {
            return ScratchSandbox.use(home, sandbox -> job.apply(new ArtifactBuilder(sandbox, builds, packs), sandbox));
        } catch (DependenciesUnavailableException e) {
            throw new SpaceException(String.valueOf(e.getMessage()));
        }
    }
}

package dev.postern.contract.artifact;

import dev.postern.builder.ArtifactBuilder;
import dev.postern.builder.BuildSettings;
import dev.postern.builder.pack.OpenAiTranslator;
import dev.postern.builder.pack.Packs;
import dev.postern.builder.pack.Translator;
import dev.postern.database.Database;
import dev.postern.sandbox.Sandbox;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.TeamId;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;

/** Sets a builder up for one Team. A wrong setting stops the service before it listens. */
@Singleton
final class Builders {
    private final Sandbox sandbox;
    private final Database database;
    private final BuildSettings settings;
    private final Optional<Translator> translator;

    Builders(Sandbox sandbox, Database database, BuildConfig builds, TranslationConfig translation) {
        this.sandbox = sandbox;
        this.database = database;
        try {
            this.settings = BuildSettings.from(Map.of(
                    "postern.builds.sdk",
                    builds.sdk().orElse(""),
                    "postern.builds.uv",
                    builds.uv().orElse(""),
                    "postern.builds.uv-python",
                    builds.uvPython().orElse(""),
                    "postern.builds.index-url",
                    builds.indexUrl().orElse(""),
                    "postern.builds.npm",
                    builds.npm().orElse(""),
                    "postern.builds.npm-registry",
                    builds.npmRegistry().orElse(""),
                    "postern.builds.proxy",
                    builds.proxy().orElse(""),
                    "postern.builds.ca-file",
                    builds.caFile().orElse(""),
                    "postern.builds.cache-dir",
                    builds.cacheDir().orElse("")));
            this.translator = OpenAiTranslator.from(Map.of(
                    "postern.translation.url", translation.url().orElse(""),
                    "postern.translation.model", translation.model().orElse(""),
                    "postern.translation.key-file", translation.keyFile().orElse("")));
        } catch (InvalidValueException e) {
            throw new ConfigurationException(e.getMessage());
        }
    }

    ArtifactBuilder of(TeamId team) {
        return new ArtifactBuilder(sandbox, settings, new Packs(translator, new StoredTranslations(database, team)));
    }
}

package dev.postern.contract.artifact;

import io.smallrye.config.ConfigMapping;
import java.util.Optional;

/** The model that translates what an author has not. Without one, such text stays English. */
@ConfigMapping(prefix = "postern.translation")
public interface TranslationConfig {
    /** An OpenAI-compatible endpoint. */
    Optional<String> url();

    /** The model's name, as the endpoint knows it. */
    Optional<String> model();

    /** A file that holds the endpoint's key, if it wants one. */
    Optional<String> keyFile();
}

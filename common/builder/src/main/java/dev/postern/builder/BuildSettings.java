package dev.postern.builder;

import dev.postern.builder.dependency.NpmSettings;
import dev.postern.builder.dependency.UvSettings;
import dev.postern.spec.value.InvalidValueException;
import dev.postern.spec.value.Secret;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The operator's choices for a build.
 *
 * @param publishedSdk install {@code shimpz} from the index, in place of the SDK that Postern carries
 */
public record BuildSettings(UvSettings uv, NpmSettings npm, boolean publishedSdk) {
    public static final String PREFIX = "postern.builds.";

    /** Reads the keys below {@link #PREFIX}. A wrong value is an {@link InvalidValueException} that names its key. */
    public static BuildSettings from(Map<String, String> settings) {
        Function<String, Optional<String>> value =
                key -> Optional.ofNullable(settings.get(PREFIX + key)).filter(text -> !text.isBlank());
        String sdk = value.apply("sdk").orElse("postern");
        if (!sdk.matches("postern|published")) {
            throw new InvalidValueException(PREFIX + "sdk must be postern or published");
        }
        return new BuildSettings(
                new UvSettings(
                        value.apply("uv").orElse("uv"),
                        value.apply("uv-python").orElse("python3"),
                        value.apply("index-url").map(url -> webAddress("index-url", url)),
                        value.apply("proxy").map(url -> webAddress("proxy", url)),
                        value.apply("ca-file").map(Path::of),
                        Path.of(value.apply("cache-dir").orElse(System.getProperty("java.io.tmpdir")))),
                new NpmSettings(
                        value.apply("npm").map(Path::of),
                        value.apply("npm-registry").map(url -> webAddress("npm-registry", url))),
                sdk.equals("published"));
    }

    /** The address may hold a password. */
    private static Secret webAddress(String key, String url) {
        if (!url.matches("https?://\\S+")) {
            throw new InvalidValueException(PREFIX + key + " must start with https:// or http://");
        }
        return new Secret(url);
    }
}

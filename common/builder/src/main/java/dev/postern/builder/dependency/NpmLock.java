package dev.postern.builder.dependency;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.postern.spec.artifact.BuildInfo;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.Members;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.text.Unicode;
import java.util.Comparator;
import java.util.List;

/** npm packages by their place below the root, each with its version and hash. It may come from anyone, so it can name no address. */
public record NpmLock(List<Entry> entries) {
    private static final int MAX_PACKAGES = 1_000;
    private static final String NAME = "(?:@[a-zA-Z0-9][\\w.-]{0,99}+/)?+[a-zA-Z0-9][\\w.-]{0,99}+";

    public record Entry(String path, String name, String version, String integrity) {
        String exact() {
            return name + "@" + version;
        }
    }

    /** Throws a {@link MalformedJsonException}. */
    public static NpmLock fromJson(JsonNode json) {
        List<Entry> entries = json.valueStream()
                .map(each -> Members.of(each, "path", "name", "version", "integrity"))
                .map(each ->
                        new Entry(each.text("path"), each.text("name"), each.text("version"), each.text("integrity")))
                .toList();
        for (Entry entry : entries) {
            // npm would take a name or a version that ends in .tgz for a file.
            if (entries.size() > MAX_PACKAGES
                    || !("/" + entry.path()).matches("(?:/node_modules/" + NAME + "){1,12}")
                    || !entry.name().matches(NAME)
                    || !entry.version().matches("[0-9]{1,16}\\.[0-9]{1,16}\\.[0-9]{1,16}([-+][0-9A-Za-z.+-]{1,64})?")
                    || entry.exact().matches("(?i).*\\.(tgz|tar|tar\\.gz)(@[^/]*)?")
                    || !entry.integrity().matches("sha512-[A-Za-z0-9+/]{86}==")) {
                throw new MalformedJsonException("it may hold " + MAX_PACKAGES
                        + " packages, each from the registry at an exact version and with a SHA-512; "
                        + Unicode.excerpt(entry.name(), 80) + " is not");
            }
        }
        return new NpmLock(entries);
    }

    /** From npm's own lock, without what is for other systems or comes inside another package. */
    static NpmLock ofResolved(JsonNode lock, String platform) {
        ArrayNode entries = StrictJson.array();
        lock.path("packages").forEachEntry((path, entry) -> {
            if (!path.isEmpty()
                    && !entry.path("inBundle").asBoolean()
                    && fits(entry.path("os"), "linux")
                    && fits(entry.path("libc"), "glibc")
                    && fits(entry.path("cpu"), platform.equals("linux/arm64") ? "arm64" : "x64")) {
                entries.addObject()
                        .put("path", path)
                        .put("name", entry.path("name").asText(path.replaceFirst(".*node_modules/", "")))
                        .put("version", entry.path("version").asText())
                        .put("integrity", entry.path("integrity").asText());
            }
        });
        return fromJson(entries);
    }

    public JsonNode toJson() {
        ArrayNode json = StrictJson.array();
        entries.forEach(entry -> json.addObject()
                .put("path", entry.path())
                .put("name", entry.name())
                .put("version", entry.version())
                .put("integrity", entry.integrity()));
        return json;
    }

    public List<BuildInfo.Dependency> dependencies() {
        return entries.stream()
                .sorted(Comparator.comparing(Entry::exact))
                .map(entry -> new BuildInfo.Dependency(entry.name(), entry.version()))
                .distinct()
                .toList();
    }

    private static boolean fits(JsonNode listed, String own) {
        List<String> names = listed.valueStream().map(JsonNode::asText).toList();
        return names.contains(own)
                || (!names.contains("!" + own) && names.stream().allMatch(name -> name.startsWith("!")));
    }
}

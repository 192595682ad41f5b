package dev.postern.spec.admission;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.route.ActionRoute;
import dev.postern.spec.route.HeaderNames;
import dev.postern.spec.route.RequestPath;
import dev.postern.spec.route.Route;
import dev.postern.spec.route.ServiceOperation;
import dev.postern.spec.source.SourcePackage;
import dev.postern.spec.text.Glob;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.toml.CredentialScan;
import dev.postern.spec.toml.TomlField;
import dev.postern.spec.toml.TomlFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An imported Assistant's {@code postern.toml}: all that a person has chosen, and that a new import keeps.
 *
 * @param auth {@code bearer}, {@code basic}, {@code header:NAME}, {@code query:NAME} or {@code none}
 * @param only globs of Action ids and groups; none for all
 * @param overrides a {@code route} or {@code summary} in place of the imported one, by Action
 */
public record ApiSettings(
        String id,
        String name,
        String guidance,
        String baseUrl,
        String auth,
        List<String> only,
        List<String> includeSensitive,
        List<String> redirectHosts,
        Map<String, Map<String, String>> overrides) {
    public static final String CREDENTIAL = "api-key";

    static final TomlFile FILE = new TomlFile(SourcePackage.ROUTES, "postern");
    private static final Pattern BASE_URL = Pattern.compile("https://([^/]+)((?:/[^/{}?#]+)*+)/?");
    static final Rule ID = Grammar.length(40).and(Grammar.ID).and(Rule.of(id -> !id.equals("postern"), "is reserved"));
    static final Rule BASE = Rule.of(
            ApiSettings::isBaseUrl,
            "must be like https://git.example.com:3000/api/v1, with a lowercase host and no user, query or {variable}");
    static final Rule AUTH = Rule.of(
            text -> text.matches("bearer|basic|none|query:" + Grammar.UNRESERVED + "{1,64}")
                    || (text.matches("header:" + HeaderNames.GRAMMAR)
                            && !HeaderNames.isTransport(text.substring("header:".length()))),
            "must be bearer, basic, header:NAME, query:NAME or none");

    /** Throws a {@link RejectedException} with every mistake. */
    public static ApiSettings parse(byte[] bytes) {
        List<Finding> findings = new ArrayList<>();
        TomlField root = TomlField.root(FILE, FILE.read(bytes), findings);
        root.requireTable(List.of("assistant", "api", "actions"));
        TomlField assistant = root.get("assistant");
        TomlField api = root.get("api");
        assistant.requireTable(List.of("id", "name", "guidance"));
        api.requireTable(List.of("base_url", "auth", "only", "include_sensitive", "redirect_hosts"));
        Map<String, Map<String, String>> overrides = new TreeMap<>();
        for (String id : root.get("actions").keys()) {
            TomlField action = root.get("actions").get(id);
            action.requireTable(List.of("route", "summary"));
            for (String key : action.keys()) {
                action.get(key)
                        .requireText(Grammar.text(1_024))
                        .ifPresent(value -> overrides
                                .computeIfAbsent(id, added -> new TreeMap<>())
                                .put(key, value));
            }
        }
        ApiSettings settings = new ApiSettings(
                assistant.get("id").requireText(ID).orElse(""),
                assistant.get("name").requireText(Grammar.text(80)).orElse(""),
                assistant
                        .get("guidance")
                        .optionalText(Grammar.prose(4_096).and(CredentialScan.VALUE))
                        .orElse(""),
                api.get("base_url").requireText(BASE).orElse(""),
                api.get("auth").requireText(AUTH).orElse(""),
                list(api.get("only"), Grammar.text(128)),
                list(api.get("include_sensitive"), Grammar.text(128)),
                list(
                        api.get("redirect_hosts"),
                        Rule.of(ApiSettings::isProvider, "must be a lowercase host, such as downloads.example.com")),
                overrides);
        if (!findings.isEmpty()) {
            throw new RejectedException(findings);
        }
        return settings;
    }

    public String toToml() {
        StringBuilder toml = new StringBuilder("""
                # This file holds your choices, and importing a newer document keeps it. The files in actions/ are replaced.

                [assistant]
                id = %s
                name = %s
                %s
                [api]
                base_url = %s
                # bearer, basic, header:NAME, query:NAME or none. The credential's id is api-key.
                auth = %s
                # Globs of Action ids or groups. Import again after you widen either list.
                only = %s
                include_sensitive = %s
                # A GET's redirect is followed to any path of these hosts, without the credential.
                redirect_hosts = %s

                # To change one Action, add [actions.ID] with its route or summary.
                """.formatted(
                        quoted(id),
                        quoted(name),
                        guidance.isEmpty()
                                ? "# guidance = \"What a model should know about this API.\"\n"
                                : "guidance = " + quoted(guidance) + "\n",
                        quoted(baseUrl),
                        quoted(auth),
                        StrictJson.strings(only),
                        StrictJson.strings(includeSensitive),
                        StrictJson.strings(redirectHosts)));
        overrides.forEach((action, values) -> {
            toml.append("\n[actions.").append(quoted(action)).append("]\n");
            values.forEach((key, value) ->
                    toml.append(key).append(" = ").append(quoted(value)).append('\n'));
        });
        return toml.toString();
    }

    /** With its port, if it has one. */
    public String host() {
        return BASE_URL.matcher(baseUrl).replaceFirst("$1");
    }

    /** Reads a route whose path follows the base URL. */
    public ActionRoute route(String text) {
        String base = baseUrl.replaceFirst("/$", "");
        return ActionRoute.parse(
                text.strip().replaceFirst(" +(?=/)", Matcher.quoteReplacement(" " + base)), List.of(host()));
    }

    /** Why the settings leave an Action out, if they do. {@code route} is without the base URL. */
    public Optional<String> exclusion(String action, String group, String route) {
        if (!only.isEmpty() && !matches(only, action, group)) {
            return Optional.of("it is not among those that --only names");
        }
        return Route.credentialWord(route.replaceAll("\\{[^}]*}", "*"))
                .filter(word -> !matches(includeSensitive, action, group))
                .map(word -> "its route spells \"" + word
                        + "\", so it may issue or reveal credentials; --include-sensitive includes it");
    }

    Optional<StoredInput> credential() {
        return credential(auth, host());
    }

    static Optional<StoredInput> credential(String auth, String host) {
        String[] parts = auth.split(":", 2);
        StoredInput.Slot slot = new StoredInput.Slot(
                parts[0].equals("query") ? StoredInput.Location.QUERY : StoredInput.Location.HEADER,
                parts.length == 2 ? parts[1] : "Authorization");
        return Optional.of(new StoredInput(
                        CREDENTIAL,
                        "API key",
                        auth.equals("basic")
                                ? "The user and password, as USER:PASSWORD."
                                : "The token or key that the API gave you.",
                        "https://" + host + "/",
                        host,
                        List.of(),
                        slot,
                        Optional.ofNullable(
                                Map.of("bearer", "Bearer", "basic", "Basic").get(auth)),
                        Optional.empty(),
                        auth.equals("basic")))
                .filter(input -> !auth.equals("none"));
    }

    /** Letter case and punctuation are ignored, so a glob may be written as the document spells its names. */
    private static boolean matches(List<String> globs, String action, String group) {
        return globs.stream()
                .map(glob -> new Glob(bare(glob)))
                .anyMatch(glob -> glob.matches(bare(action)) || glob.matches(bare(group)));
    }

    private static String bare(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9*]", "");
    }

    private static boolean isBaseUrl(String text) {
        Matcher url = BASE_URL.matcher(text);
        return url.matches()
                && isProvider(url.group(1))
                && new RequestPath(url.group(2) + "/").fault().isEmpty();
    }

    static boolean isProvider(String host) {
        return Grammar.isAuthority(host) && !ServiceOperation.isHost(host);
    }

    static List<String> list(TomlField field, Rule rule) {
        return field.isPresent() ? field.requireTexts(0, 64, rule) : List.of();
    }

    static String quoted(String text) {
        return TextNode.valueOf(text).toString();
    }
}

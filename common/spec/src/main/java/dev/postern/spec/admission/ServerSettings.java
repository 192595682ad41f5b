package dev.postern.spec.admission;

import static dev.postern.spec.admission.ApiSettings.quoted;
import static java.util.stream.Collectors.joining;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.toml.CredentialScan;
import dev.postern.spec.toml.TomlField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A wrapped MCP server's {@code postern.toml}.
 *
 * @param source {@code npm:NAME@VERSION}, {@code pypi:NAME==VERSION}, or a remote server's address
 * @param hosts those that a local server may call; the credential goes to the first
 * @param secrets the variables in which a local server gets a placeholder
 * @param reads for a local server, routes that only read although their method says otherwise; for a remote one, Actions
 */
public record ServerSettings(
        String id,
        String guidance,
        String source,
        List<String> hosts,
        String auth,
        List<String> secrets,
        List<String> args,
        Map<String, String> env,
        List<String> reads) {
    public static final Rule VARIABLE =
            Rule.matching("[A-Za-z_][A-Za-z0-9_]{0,127}", "must be the name of an environment variable");

    private static final Pattern PACKAGE = Pattern.compile(
            "(npm):((?:@[a-z0-9][\\w.-]{0,99}/)?[a-z0-9][\\w.-]{0,99})@([0-9][\\w.+-]{0,39})|(pypi):([A-Za-z0-9][\\w.-]{0,99})==([0-9][\\w.+!]{0,39})");
    private static final Rule SOURCE = Rule.of(
            text -> PACKAGE.matcher(text).matches() || ApiSettings.BASE.accepts(text),
            "must be npm:NAME@VERSION, pypi:NAME==VERSION or an https:// address with no query");
    private static final Rule VALUE = Grammar.line(1_024).and(CredentialScan.VALUE);

    /** A local server's package, at an exact version. */
    public record Origin(String registry, String name, String version) {}

    public static boolean isIn(byte[] toml) {
        return ApiSettings.FILE.read(toml).contains("server");
    }

    /** Throws a {@link RejectedException} with every mistake. */
    public static ServerSettings parse(byte[] bytes) {
        List<Finding> findings = new ArrayList<>();
        TomlField root = TomlField.root(ApiSettings.FILE, ApiSettings.FILE.read(bytes), findings);
        TomlField assistant = root.get("assistant");
        TomlField server = root.get("server");
        root.requireTable(List.of("assistant", "server"));
        assistant.requireTable(List.of("id", "guidance"));
        server.requireTable(List.of("source", "hosts", "auth", "secrets", "args", "env", "reads"));
        Map<String, String> env = new TreeMap<>();
        for (String name : server.get("env").keys()) {
            VARIABLE.fault(name).ifPresent(server.get("env").get(name)::report);
            server.get("env").get(name).requireText(VALUE).ifPresent(value -> env.put(name, value));
        }
        ServerSettings settings = new ServerSettings(
                assistant.get("id").requireText(ApiSettings.ID).orElse(""),
                assistant
                        .get("guidance")
                        .optionalText(Grammar.prose(4_096).and(CredentialScan.VALUE))
                        .orElse(""),
                server.get("source").requireText(SOURCE).orElse(""),
                ApiSettings.list(
                        server.get("hosts"),
                        Rule.of(ApiSettings::isProvider, "must be a lowercase host, such as api.example.com")),
                server.get("auth").requireText(ApiSettings.AUTH).orElse(""),
                ApiSettings.list(server.get("secrets"), VARIABLE),
                server.get("args").isPresent()
                        ? server.get("args").requireList(0, 64, "strings").stream()
                                .flatMap(arg -> arg.requireText(VALUE).stream())
                                .toList()
                        : List.of(),
                env,
                ApiSettings.list(server.get("reads"), Grammar.line(1_024)));
        if (findings.isEmpty() && settings.allowedHosts().isEmpty() && !settings.auth.equals("none")) {
            server.get("hosts").report("must name the host that the credential goes to");
        }
        if (!findings.isEmpty()) {
            throw new RejectedException(findings);
        }
        return settings;
    }

    /** Empty for a remote server. */
    public Optional<Origin> origin() {
        return Optional.of(PACKAGE.matcher(source))
                .filter(Matcher::matches)
                .map(found -> found.group(1) != null
                        ? new Origin("npm", found.group(2), found.group(3))
                        : new Origin("pypi", found.group(5), found.group(6)));
    }

    public List<String> allowedHosts() {
        return origin().isPresent() ? hosts : List.of(source.split("/", -1)[2]);
    }

    public Optional<StoredInput> credential() {
        return allowedHosts().stream().findFirst().flatMap(host -> ApiSettings.credential(auth, host));
    }

    public String toToml() {
        String head = """
        # This file holds your choices, and wrapping a newer version keeps it. The files in actions/ are replaced.

        [assistant]
        id = %s
        %s

        [server]
        source = %s
        # bearer, basic, header:NAME, query:NAME or none. The credential's id is api-key.
        auth = %s
        """.formatted(
                        quoted(id),
                        guidance.isEmpty()
                                ? "# guidance = \"What a model should know about these tools.\""
                                : "guidance = " + quoted(guidance),
                        quoted(source),
                        quoted(auth));
        if (origin().isEmpty()) {
            return head + "# The ids of the Actions that only read. All others count as writes.\nreads = "
                    + StrictJson.strings(reads) + "\n";
        }
        return head
                + """
        # The credential goes only to the first host.
        hosts = %s
        # The server finds a placeholder in these variables.
        secrets = %s
        args = %s
        # Routes that only read although they use POST, such as "POST /v1/search".
        reads = %s

        [server.env]
        """.formatted(
                                StrictJson.strings(hosts),
                                StrictJson.strings(secrets),
                                StrictJson.strings(args),
                                StrictJson.strings(reads))
                + env.entrySet().stream()
                        .map(variable -> quoted(variable.getKey()) + " = " + quoted(variable.getValue()) + "\n")
                        .collect(joining());
    }
}

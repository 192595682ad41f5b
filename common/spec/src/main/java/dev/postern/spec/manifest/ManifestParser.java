package dev.postern.spec.manifest;

import static java.util.stream.Collectors.joining;

import dev.postern.spec.finding.Finding;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.toml.CredentialScan;
import dev.postern.spec.toml.TomlField;
import dev.postern.spec.toml.TomlFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads and checks an Assistant's {@code shimpz.toml}. */
public final class ManifestParser {
    public static final String FILE = "shimpz.toml";

    private static final int MAX_FINDINGS = 100;
    private static final int MAX_INTEGRATIONS = 16;
    private static final List<String> IDENTITY_KEYS = List.of(
            "spec", "id", "version", "name", "summary", "description", "creators", "github", "genesis", "links");
    private static final List<String> LINK_KEYS = List.of("site", "github", "x", "youtube", "linkedin", "instagram");
    private static final Set<String> RESERVED_IDS = Set.of("postgres", "assistant-egress", "shimpz-assistant-egress");
    private static final Rule ID = Grammar.length(40)
            .and(Grammar.ID)
            .and(Rule.of(id -> !RESERVED_IDS.contains(id), "is reserved; choose another"));
    private static final Rule VERSION = Rule.matching(
            "(0|[1-9][0-9]*)(\\.(0|[1-9][0-9]*)){2}",
            "must be three numbers like 1.0.0, with no leading zero, prefix or suffix");
    private static final Rule CREATOR = Rule.matching(
            "@[a-z0-9][a-z0-9-]{1,30}[a-z0-9]", "must be a handle like @ada: @, then 3 to 32 of a-z, 0-9 and inner -");
    private static final Rule REPOSITORY = Rule.matching(
            "https://github\\.com/[A-Za-z0-9]([A-Za-z0-9-]{0,37}[A-Za-z0-9])?"
                    + "/[A-Za-z0-9]([A-Za-z0-9_.-]{0,98}[A-Za-z0-9])?",
            "must be like https://github.com/OWNER/REPO, with nothing after the repository");

    private ManifestParser() {}

    /** Throws {@link RejectedException} with every mistake found, in the order of their lines. */
    public static Manifest parse(byte[] bytes) {
        List<Finding> findings = new ArrayList<>();
        TomlFile file = new TomlFile(FILE, "manifest");
        TomlField root = TomlField.root(file, file.read(bytes), findings);
        CredentialScan.check(root);
        Optional<Manifest> manifest = read(root);
        if (!findings.isEmpty()) {
            throw new RejectedException(findings.stream()
                    .sorted(Comparator.comparingInt(finding -> finding.line().orElse(0)))
                    .limit(MAX_FINDINGS)
                    .toList());
        }
        return manifest.orElseThrow();
    }

    /** A refused value is read as an empty one; its finding keeps the result from leaving {@link #parse}. */
    private static Optional<Manifest> read(TomlField root) {
        root.requireTable(List.of("shimpz", "network", "integrations", "stored_inputs"));
        TomlField network = root.get("network");
        List<String> hosts = network.requireTable(List.of("allowed_hosts"))
                ? network.get("allowed_hosts").requireTexts(0, 32, Grammar.HOST)
                : List.of();
        List<Manifest.Integration> integrations = integrations(root.get("integrations"));
        List<StoredInput> storedInputs = new StoredInputReader(root.get("stored_inputs"), hosts, integrations).read();

        TomlField identity = root.get("shimpz");
        if (!identity.requireTable(IDENTITY_KEYS)) {
            return Optional.empty();
        }
        identity.get("spec").requireInteger(1);
        return Optional.of(new Manifest(
                identity.get("id").requireText(ID).orElse(""),
                identity.get("version").requireText(VERSION).orElse(""),
                identity.get("name").requireText(Grammar.line(80)).orElse(""),
                identity.get("summary").requireText(Grammar.plainText(80)).orElse(""),
                identity.get("description").requireText(Grammar.plainText(400)).orElse(""),
                identity.get("creators").requireTexts(1, 16, CREATOR),
                identity.get("github").requireText(REPOSITORY).orElse(""),
                identity.get("genesis")
                        .requireText(Grammar.prose(65_536))
                        .orElse("")
                        .strip(),
                links(identity.get("links")),
                hosts,
                integrations,
                storedInputs));
    }

    private static Map<String, String> links(TomlField declared) {
        Map<String, String> links = new HashMap<>();
        if (declared.isPresent()
                && declared.requireTable(LINK_KEYS)
                && declared.keys().isEmpty()) {
            declared.report("is empty; add a link or remove the table");
        }
        for (String key : LINK_KEYS) {
            declared.get(key).optionalText(link(key)).ifPresent(url -> links.put(key, url));
        }
        return links;
    }

    private static Rule link(String key) {
        Rule url = Grammar.url(256);
        String fault = "must be an address on " + key + ".com";
        return switch (key) {
            case "site" -> url;
            case "github", "x" -> url.and(Rule.matching("https://" + key + "\\.com/.*", fault));
            default -> url.and(Rule.matching("https://(www\\.)?" + key + "\\.com/.*", fault));
        };
    }

    /** Whether a Space has a custom provider, and with which scopes, is for that Space to check. */
    private static List<Manifest.Integration> integrations(TomlField declared) {
        if (!declared.isPresent() || !declared.requireTable()) {
            return List.of();
        }
        if (declared.keys().size() > MAX_INTEGRATIONS) {
            declared.report("may declare at most " + MAX_INTEGRATIONS + " Integrations");
        }
        List<Manifest.Integration> integrations = new ArrayList<>();
        for (String id : declared.keys()) {
            TomlField entry = declared.get(id);
            Optional<Provider> provider = BuiltInProviders.named(id);
            if (provider.isEmpty() && !(id.startsWith(Provider.CUSTOM) && Grammar.isId(id))) {
                entry.report("is not a registered provider ("
                        + BuiltInProviders.ALL.stream().map(Provider::id).collect(joining(", "))
                        + ", or an operator's custom-NAME); for any other, declare a Stored Input");
            } else if (entry.requireTable(List.of("scopes"))) {
                Rule scope = provider.map(Provider::scopes)
                        .map(known -> Rule.of(known::contains, "must be one of " + String.join(", ", known)))
                        .orElse(Provider.SCOPE);
                integrations.add(
                        new Manifest.Integration(id, entry.get("scopes").requireTexts(1, 32, scope)));
            }
        }
        return integrations;
    }
}

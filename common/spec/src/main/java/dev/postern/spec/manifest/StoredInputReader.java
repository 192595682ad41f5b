package dev.postern.spec.manifest;

import dev.postern.spec.manifest.StoredInput.Location;
import dev.postern.spec.manifest.StoredInput.Slot;
import dev.postern.spec.route.HeaderNames;
import dev.postern.spec.text.Grammar;
import dev.postern.spec.text.Rule;
import dev.postern.spec.toml.TomlField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Reads {@code [stored_inputs]}, and keeps two credentials from claiming one header or query parameter. */
final class StoredInputReader {
    private static final int MAX_INPUTS = 8;
    private static final List<String> KEYS =
            List.of("kind", "label", "description", "help_url", "host", "routes", "header", "query", "scheme", "hmac");
    private static final Rule HEADER = Rule.matching(
                    HeaderNames.GRAMMAR,
                    "must be a header name alone, like Authorization or X-Api-Key; a word such as Bearer goes in scheme")
            .and(Rule.of(
                    name -> !HeaderNames.isTransport(name),
                    "names a header that controls the connection; use the one the provider reads its credential from"));
    private static final Rule SCHEME = Rule.matching(
            "[A-Za-z][A-Za-z0-9-]{0,31}", "must be one word like Bearer: a letter, then up to 31 letters, digits or -");

    private final TomlField declared;
    private final Rule allowedHost;
    private final Set<Claim> claims = new HashSet<>();

    private record Claim(String host, Location location, String name) {}

    StoredInputReader(TomlField declared, List<String> allowedHosts, List<Manifest.Integration> integrations) {
        this.declared = declared;
        this.allowedHost = Grammar.HOST.and(
                Rule.of(allowedHosts::contains, "must be one of network.allowed_hosts; add the host there"));
        integrations.stream()
                .flatMap(integration -> BuiltInProviders.named(integration.id()).stream())
                .forEach(provider -> claims.add(new Claim(provider.host(), Location.HEADER, "authorization")));
    }

    List<StoredInput> read() {
        if (!declared.isPresent() || !declared.requireTable()) {
            return List.of();
        }
        if (declared.keys().size() > MAX_INPUTS) {
            declared.report("may declare at most " + MAX_INPUTS + " Stored Inputs");
        }
        List<StoredInput> inputs = new ArrayList<>();
        for (String id : declared.keys()) {
            TomlField entry = declared.get(id);
            Grammar.ID.fault(id).ifPresent(fault -> entry.report("has an id that " + fault));
            if (entry.requireTable(KEYS)) {
                inputs.add(input(id, entry));
            }
        }
        return inputs;
    }

    private StoredInput input(String id, TomlField entry) {
        entry.get("kind").requireText(Rule.of("password"::equals, "must be \"password\""));
        String label = entry.get("label").requireText(Grammar.plainText(80)).orElse("");
        String description =
                entry.get("description").requireText(Grammar.plainText(400)).orElse("");
        String helpUrl = entry.get("help_url").requireText(Grammar.url(2048)).orElse("");
        Optional<String> host = entry.get("host").requireText(allowedHost);
        Slot slot = slot(entry, host);
        Optional<String> scheme = entry.get("scheme")
                .optionalText(SCHEME.and(Rule.of(
                        unused -> entry.get("header").isPresent(), "needs header; remove it for a query parameter")));
        Optional<String> hmac = entry.get("hmac").optionalText(signable(id));
        return new StoredInput(
                id,
                label,
                description,
                helpUrl,
                host.orElse(""),
                RouteReader.read(entry.get("routes")),
                slot,
                scheme,
                hmac);
    }

    private Slot slot(TomlField entry, Optional<String> host) {
        if (entry.get("header").isPresent() == entry.get("query").isPresent()) {
            entry.report("must have exactly one of header and query, to say where the value is placed");
        }
        Optional<String> header = entry.get("header").optionalText(HEADER.and(unclaimed(host, Location.HEADER)));
        Optional<String> query =
                entry.get("query").optionalText(RouteReader.PARAMETER_NAME.and(unclaimed(host, Location.QUERY)));
        return header.map(name -> new Slot(Location.HEADER, name)).orElse(new Slot(Location.QUERY, query.orElse("")));
    }

    private Rule unclaimed(Optional<String> host, Location location) {
        return Rule.of(
                name -> host.isEmpty()
                        || claims.add(new Claim(
                                host.get(),
                                location,
                                location == Location.HEADER ? name.toLowerCase(Locale.ROOT) : name)),
                "already carries another Stored Input or an Integration's token on this host; one place holds one"
                        + " credential");
    }

    private Rule signable(String signer) {
        return Rule.of(
                        id -> !id.equals(signer) && declared.get(id).isPresent(),
                        "must be the id of another Stored Input, the one whose value is signed")
                .and(Rule.of(
                        id -> declared.get(id)
                                .get("host")
                                .string()
                                .equals(declared.get(signer).get("host").string()),
                        "must name a Stored Input with the same host"))
                .and(Rule.of(
                        id -> !declared.get(id).get("hmac").isPresent(),
                        "must name a Stored Input that has no hmac of its own"));
    }
}

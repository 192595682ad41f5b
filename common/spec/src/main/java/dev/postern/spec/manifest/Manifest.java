package dev.postern.spec.manifest;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An Assistant's {@code shimpz.toml}, already checked. Lists keep the author's order. */
public record Manifest(
        String id,
        String version,
        String name,
        String summary,
        String description,
        List<String> creators,
        String github,
        String genesis,
        Map<String, String> links,
        List<String> allowedHosts,
        List<Integration> integrations,
        List<StoredInput> storedInputs) {
    public Manifest {
        creators = List.copyOf(creators);
        links = Map.copyOf(links);
        allowedHosts = List.copyOf(allowedHosts);
        integrations = List.copyOf(integrations);
        storedInputs = List.copyOf(storedInputs);
    }

    public Optional<StoredInput> storedInput(String id) {
        return storedInputs.stream().filter(input -> input.id().equals(id)).findFirst();
    }

    public Optional<Integration> integration(String id) {
        return integrations.stream()
                .filter(integration -> integration.id().equals(id))
                .findFirst();
    }

    /** An OAuth grant that the Assistant asks for; {@code id} names the provider. */
    public record Integration(String id, List<String> scopes) {
        public Integration {
            scopes = List.copyOf(scopes);
        }
    }

    public List<String> integrationIds() {
        return integrations.stream().map(Integration::id).toList();
    }
}

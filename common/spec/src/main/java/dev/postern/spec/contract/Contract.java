package dev.postern.spec.contract;

import static java.util.stream.Collectors.toMap;

import dev.postern.spec.catalog.Catalog;
import dev.postern.spec.finding.RejectedException;
import dev.postern.spec.manifest.Manifest;
import dev.postern.spec.schema.Schema;
import dev.postern.spec.value.Digest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** An admitted machine contract: the Actions, their compiled schemas and the message catalog. */
public final class Contract {
    public static final String FILE = "shimpz.contract.json";

    /** With more Actions than this, an imported Assistant is searched rather than listed. */
    public static final int MAX_LISTED = 40;

    private static final int MAX_COMPILED = 64;

    private final List<ActionContract> actions;
    private final Map<String, ActionContract> byId;
    private final Map<String, Schema> compiled = new ConcurrentHashMap<>();
    private final Map<String, Schemas> schemas;
    private final Catalog catalog;
    private final Digest digest;

    record Schemas(Schema input, Schema output) {}

    Contract(List<ActionContract> actions, Map<String, Schemas> schemas, Catalog catalog, Digest digest) {
        this.actions = List.copyOf(actions);
        this.byId = actions.stream().collect(toMap(ActionContract::id, action -> action, (first, second) -> first));
        this.schemas = Map.copyOf(schemas);
        this.catalog = catalog;
        this.digest = digest;
    }

    /** Checks a contract, which Assistant code may have written, or throws {@link RejectedException}. */
    public static Contract parse(byte[] bytes, Manifest manifest) {
        return new ContractReader(manifest).read(bytes);
    }

    /** The contract of imported Actions. Their schemas are compiled when they are first used. */
    public static Contract ofImported(List<ActionContract> actions, Digest digest) {
        return new Contract(
                actions.stream()
                        .sorted(Comparator.comparing(ActionContract::id))
                        .toList(),
                Map.of(),
                Catalog.EMPTY,
                digest);
    }

    public boolean isImported() {
        return !actions.isEmpty() && actions.get(0).operation().isPresent();
    }

    /** Sorted by id. */
    public List<ActionContract> actions() {
        return actions;
    }

    public Optional<ActionContract> action(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    public Schema inputSchema(String actionId) {
        if (!isImported()) {
            return schemasOf(actionId).input();
        }
        if (compiled.size() > MAX_COMPILED) {
            compiled.clear();
        }
        return compiled.computeIfAbsent(
                actionId, id -> Schema.ofChecked(action(id).orElseThrow().inputSchema()));
    }

    public Schema outputSchema(String actionId) {
        return schemasOf(actionId).output();
    }

    public Catalog catalog() {
        return catalog;
    }

    /** The digest of the file's exact bytes. */
    public Digest digest() {
        return digest;
    }

    private Schemas schemasOf(String actionId) {
        return Optional.ofNullable(schemas.get(actionId))
                .orElseThrow(() -> new NoSuchElementException("the contract has no such Action"));
    }
}

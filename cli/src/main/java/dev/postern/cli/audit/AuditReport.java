package dev.postern.cli.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.chain.ChainVerifier;
import dev.postern.chain.Link;
import dev.postern.cli.console.Console;
import dev.postern.spec.json.StrictJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the links given so far say of each chain. */
final class AuditReport {
    private final Map<String, ChainVerifier> chains = new LinkedHashMap<>();

    AuditReport(Map<String, Link> checkpoint) {
        Link.CHAINS.forEach(chain -> chains.put(chain, new ChainVerifier(Optional.ofNullable(checkpoint.get(chain)))));
    }

    void accept(Link link) {
        requireNonNull(chains.get(link.chain())).accept(link);
    }

    boolean isIntact() {
        return chains.values().stream().allMatch(chain -> chain.damage().isEmpty());
    }

    List<Link> lastLinks() {
        return chains.values().stream().flatMap(chain -> chain.last().stream()).toList();
    }

    /** Returns whether every chain is intact. */
    boolean print(Console console) {
        ObjectNode report = StrictJson.object().put("intact", isIntact());
        ArrayNode listed = report.putArray("chains");
        List<String> lines = new ArrayList<>();
        chains.forEach((name, chain) -> {
            ObjectNode entry = listed.addObject().put("chain", name).put("records", chain.count());
            chain.damage()
                    .ifPresentOrElse(
                            damage -> {
                                entry.set("damage", damage.toJson());
                                lines.add(name + ": " + damage.detail());
                            },
                            () -> {
                                String key = chain.last()
                                        .flatMap(Link::checkpoint)
                                        .orElseThrow()
                                        .key();
                                entry.put("key", key);
                                lines.add(name + ": " + chain.count() + " records are intact, signed by " + key);
                            });
        });
        console.result(report, lines);
        return isIntact();
    }
}

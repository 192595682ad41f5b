package dev.postern.e2e.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.chain.ChainVerifier;
import dev.postern.chain.Link;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What the checker needs of the audit chains, taken from each link as it is read. */
final class Trail {
    final Map<String, ChainVerifier> chains = new TreeMap<>();
    final List<JsonNode> inputChanges = new ArrayList<>();
    /** The ids of the operations that have a provider call on record. */
    final Set<String> relayed = new HashSet<>();

    long links;

    void accept(Link link) {
        links++;
        chains.computeIfAbsent(link.chain(), name -> new ChainVerifier(Optional.empty()))
                .accept(link);
        String operation = link.record().path("op").asText();
        if (operation.equals("input.change")) {
            inputChanges.add(link.record());
        } else if (operation.equals("call.relay")) {
            relayed.add(link.record().path("operation_id").asText());
        }
    }
}

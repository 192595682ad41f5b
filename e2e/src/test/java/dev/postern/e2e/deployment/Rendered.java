package dev.postern.e2e.deployment;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The objects that Kustomize makes of an overlay. */
record Rendered(List<JsonNode> objects) {
    static Rendered of(Path overlay, Path scratch) throws Exception {
        try (MappingIterator<JsonNode> documents = new YAMLMapper()
                .readerFor(JsonNode.class)
                .readValues(Tools.run(scratch, "kustomize", "build", overlay.toString()))) {
            return new Rendered(documents.readAll());
        }
    }

    static String name(JsonNode object) {
        return object.at("/metadata/name").asText();
    }

    static String namespace(JsonNode object) {
        return object.at("/metadata/namespace").asText();
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    List<JsonNode> all(String kind) {
        return objects.stream()
                .filter(object -> object.path("kind").asText().equals(kind))
                .toList();
    }

    JsonNode named(String kind, String name) {
        return all(kind).stream()
                .filter(object -> name(object).equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("there is no " + kind + " " + name));
    }

    /** What the NetworkPolicies admit to and from a Deployment's Pods, as "from PEER PORT" and "to PEER PORT". */
    List<String> openings(JsonNode deployment) {
        List<String> openings = new ArrayList<>();
        for (JsonNode policy : all("NetworkPolicy")) {
            if (namespace(policy).equals(namespace(deployment))
                    && selects(policy.at("/spec/podSelector"), deployment)) {
                policy.at("/spec/ingress").forEach(rule -> openings.addAll(describe(rule, "from")));
                policy.at("/spec/egress").forEach(rule -> openings.addAll(describe(rule, "to")));
            }
        }
        return openings;
    }

    static boolean selects(JsonNode selector, JsonNode deployment) {
        JsonNode labels = deployment.at("/spec/template/metadata/labels");
        return selector.path("matchLabels")
                        .propertyStream()
                        .allMatch(label -> label.getValue().equals(labels.get(label.getKey())))
                && selector.path("matchExpressions").valueStream().allMatch(term -> {
                    if (!term.path("operator").asText().equals("In")) {
                        throw new AssertionError("this test understands only the operator In");
                    }
                    return texts(term.path("values"))
                            .contains(labels.path(term.path("key").asText()).asText());
                });
    }

    private List<String> describe(JsonNode rule, String direction) {
        List<String> ports = rule.path("ports").isEmpty()
                ? List.of("any")
                : rule.path("ports")
                        .valueStream()
                        .map(port -> port.path("port").asText()
                                + (port.has("endPort") ? "-" + port.path("endPort") : "")
                                + (port.path("protocol").asText("TCP").equals("TCP") ? "" : "/udp"))
                        .toList();
        Stream<String> peers = rule.path(direction).isEmpty()
                ? Stream.of("anywhere")
                : rule.path(direction).valueStream().flatMap(this::peers);
        return peers.flatMap(peer -> ports.stream().map(port -> direction + " " + peer + " " + port))
                .toList();
    }

    private Stream<String> peers(JsonNode peer) {
        if (peer.has("ipBlock")) {
            return Stream.of(
                    peer.at("/ipBlock/cidr").asText() + (peer.path("ipBlock").has("except") ? "-private" : ""));
        } else if (peer.has("namespaceSelector")) {
            return Stream.of(peer.findValues("matchLabels").toString().replaceAll("[\\[\\]{}\" ]", ""));
        }
        return all("Deployment").stream()
                .filter(deployment -> selects(peer.path("podSelector"), deployment))
                .map(Rendered::name);
    }
}

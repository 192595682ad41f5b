package dev.postern.local;

import java.util.List;
import java.util.Locale;

/** The four services of a Space, and what each one needs from whoever starts it. */
public enum Service {
    CONTROLLER(7080),
    CONTRACT(7081),
    EGRESS(7082),
    CREDENTIAL(7083);

    private final int defaultPort;

    Service(int defaultPort) {
        this.defaultPort = defaultPort;
    }

    /** Reads a comma-separated list of ids; {@code setting} names where it came from. */
    public static List<Service> parseList(String ids, String setting) {
        return List.of(ids.split(",")).stream()
                .map(String::strip)
                .filter(id -> !id.isEmpty())
                .map(id -> List.of(values()).stream()
                        .filter(service -> service.id().equals(id))
                        .findFirst()
                        .orElseThrow(() -> new SpaceException(
                                setting + " is a comma-separated list of controller, contract, egress and credential")))
                .toList();
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String module() {
        return id() + "-svc";
    }

    int defaultPort() {
        return defaultPort;
    }

    /** The name of both its PostgreSQL role and its schema. */
    String role() {
        return "postern_" + id();
    }

    public boolean hasDatabase() {
        return this != EGRESS;
    }

    public boolean hasKeys() {
        return this == CONTROLLER || this == CREDENTIAL;
    }

    public boolean hasSandbox() {
        return this == CONTROLLER || this == CONTRACT;
    }

    /** The services that this one calls. */
    public List<Service> peers() {
        return switch (this) {
            case CONTROLLER -> List.of(CONTRACT, EGRESS, CREDENTIAL);
            case EGRESS -> List.of(CONTRACT, CREDENTIAL);
            case CONTRACT, CREDENTIAL -> List.of();
        };
    }
}

package dev.postern.service.access;

import dev.postern.spec.value.TeamId;
import java.util.Optional;

/**
 * Whoever presented a known bearer.
 *
 * @param id tells callers of one role apart; it is no secret, and outlives a token's rotation
 * @param team present for a caller confined to one Team; it reaches only routes whose {@code {team}} is that one
 * @param name what people call this agent or person
 */
public record Caller(String role, String id, Optional<TeamId> team, String name) {
    public static final String CONTROLLER = "controller";
    public static final String EGRESS = "egress";
    public static final String OPERATOR = "operator";
    public static final String CAPTAIN = "captain";
    public static final String BRAIN = "brain";
    /** A person who may read and answer requests, and nothing else. */
    public static final String APPROVER = "approver";
    /** Whoever mints Capsules' tokens, for a Service that does not share the controller's own token. */
    public static final String PROVISIONER = "provisioner";
    /** A browser that has not signed in. */
    public static final String VISITOR = "visitor";
    /** A listed Service, asking for the OAuth tokens that Teams have granted it. */
    public static final String SERVICE = "service";
    /** Any well-formed bearer. The route itself must look {@link Exchange#bearerHash} up among its Capsules. */
    public static final String PRINCIPAL = "principal";

    public Caller(String role, String id, Optional<TeamId> team) {
        this(role, id, team, id);
    }

    @Override
    public String toString() {
        return id + team.map(own -> "@" + own).orElse("");
    }
}

package dev.postern.e2e.chaos;

import dev.postern.e2e.harness.Team;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;

/** The short-lived agents of each Team. The one that was revoked last goes on calling. */
final class Agents {
    record Agent(String name, String token) {}

    /** When each revocation was answered, by the agent's name. */
    final Map<String, Long> revocations = new ConcurrentHashMap<>();

    private final Map<String, List<Agent>> newest = new ConcurrentHashMap<>();
    private final AtomicInteger count = new AtomicInteger();
    private final Client client;

    Agents(Client client) {
        this.client = client;
    }

    /** One that is never revoked. */
    static Agent lasting(Team team) {
        return new Agent("brain", team.brainToken());
    }

    Agent draw(Team team, RandomGenerator random) {
        List<Agent> own = newest.getOrDefault(team.id(), List.of(lasting(team)));
        return random.nextInt(5) > 0 ? lasting(team) : own.get(random.nextInt(4) > 0 ? 0 : own.size() - 1);
    }

    Optional<Agent> issue(Team team) {
        String name = "agent-" + count.incrementAndGet();
        Client.Answer issued = client.asCaptain(team, "POST", "/tokens", Map.of("role", "brain", "name", name));
        return Optional.of(new Agent(name, issued.text("/token"))).filter(agent -> issued.status() == 201);
    }

    /** Issues a token, and revokes the one before it. */
    void replace(Team team) {
        issue(team).ifPresent(next -> {
            List<Agent> both = newest.merge(team.id(), List.of(next), (old, unused) -> List.of(next, old.get(0)));
            both.stream().skip(1).forEach(previous -> revoke(team, previous));
        });
    }

    private void revoke(Team team, Agent agent) {
        for (int tries = 0; tries < Workload.TRIES; tries++) {
            Client.Answer answer = client.asCaptain(team, "DELETE", "/tokens/" + agent.name(), Map.of());
            if (answer.status() / 100 == 2 || answer.text("/code").equals("token-not-found")) {
                revocations.put(agent.name(), System.nanoTime());
                return;
            }
        }
    }
}

package dev.postern.e2e.bench;

import static java.util.Collections.nCopies;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.e2e.harness.Eventually;
import dev.postern.e2e.harness.Team;
import java.util.Map;

/** An agent's 80 reads that wait for one operation. It sends one more, whose refusal shows that the others are open. */
public final class WaitingReads implements Flood {
    public static final int COUNT = 80;

    private final WorkingTeam owner;
    private final JsonNode operation;
    private final Burst reads;

    public WaitingReads(WorkingTeam owner) {
        Team team = owner.team();
        this.owner = owner;
        operation = owner.openWrite();
        String path =
                team.path("/operations/" + operation.required("operation_id").asText() + "?wait=50");
        reads = Burst.once(team, nCopies(COUNT + 1, Wire.request("GET", path, team.brainToken(), "")));
        Eventually.get(reads::answered, count -> count > 0);
    }

    public int answered() {
        return reads.answered();
    }

    @Override
    public boolean isRunning() {
        return reads.isRunning();
    }

    @Override
    public Map<String, Integer> finish() {
        owner.send(owner.approval(operation), "");
        return reads.finish();
    }

    @Override
    public void close() {
        reads.close();
    }
}

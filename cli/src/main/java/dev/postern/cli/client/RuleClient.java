package dev.postern.cli.client;

import dev.postern.api.ReplayView;
import dev.postern.api.RuleChangeView;
import dev.postern.api.RuleCheckView;
import dev.postern.api.RuleListView;
import dev.postern.api.RuleProposalView;
import dev.postern.api.RuleView;
import dev.postern.api.SampleCallView;
import dev.postern.spec.value.TeamId;

/** One Team's rules. */
public final class RuleClient {
    private final Connection space;
    private final String base;

    RuleClient(Connection space, TeamId team) {
        this.space = space;
        this.base = "/v1/teams/" + team + "/rules";
    }

    public RuleListView list() throws InterruptedException {
        return space.send(RuleListView.class, "GET", base);
    }

    public RuleListView add(RuleView rule) throws InterruptedException {
        return space.send(RuleListView.class, "POST", base, rule);
    }

    public RuleListView replace(RuleChangeView change) throws InterruptedException {
        return space.send(RuleListView.class, "PUT", base, change);
    }

    public RuleListView remove(String id) throws InterruptedException {
        return space.send(RuleListView.class, "DELETE", base + "/" + id);
    }

    public RuleCheckView check(SampleCallView sample) throws InterruptedException {
        return space.send(RuleCheckView.class, "POST", base + "/check", sample);
    }

    public ReplayView replay(RuleProposalView proposal) throws InterruptedException {
        return space.send(ReplayView.class, "POST", base + "/replay", proposal);
    }
}

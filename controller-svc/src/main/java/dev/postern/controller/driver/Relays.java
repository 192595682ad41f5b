package dev.postern.controller.driver;

import dev.postern.controller.team.Teams;
import dev.postern.service.access.Admission;
import dev.postern.service.limit.FairPool;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;

/** The checks that come before anything is relayed for a Captain. */
@Singleton
final class Relays {
    /** Below the 200 worker threads of credential-svc, where each relayed request may hold one for minutes. */
    private final FairPool<TeamId> relayed = new FairPool<>(96, 16);

    private final Teams teams;
    private final Drivers drivers;
    private final Capsules capsules;
    private final Admission admission;

    Relays(Teams teams, Drivers drivers, Capsules capsules, Admission admission) {
        this.admission = admission;
        this.teams = teams;
        this.drivers = drivers;
        this.capsules = capsules;
    }

    Relay to(String team, String service, String operation) {
        TeamId owner = teams.existing(team);
        admission.moveTo(relayed, owner);
        Driver driver = drivers.discover(service).offering(operation);
        return new Relay(driver, owner, capsules.principal(owner, driver));
    }
}

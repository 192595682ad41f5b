package dev.postern.controller.driver;

import dev.postern.controller.team.Teams;
import dev.postern.service.access.Admission;
import dev.postern.service.limit.FairPool;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;

/** The checks that come before anything is relayed for a Captain. */
@Singleton
public final class ServiceCalls {
    /** Below the 200 worker threads of credential-svc, where each relayed request may hold one for minutes. */
    private final FairPool<TeamId> relayed = new FairPool<>(96, 16);

    private final Teams teams;
    private final Drivers drivers;
    private final ServicePrincipals principals;
    private final Admission admission;

    ServiceCalls(Teams teams, Drivers drivers, ServicePrincipals principals, Admission admission) {
        this.admission = admission;
        this.teams = teams;
        this.drivers = drivers;
        this.principals = principals;
    }

    ServiceCall to(String team, String service, String operation) {
        return to(teams.existing(team), service, operation);
    }

    ServiceCall to(TeamId owner, String service, String operation) {
        takeTurn(owner);
        Driver driver = drivers.discover(service).offering(operation);
        return new ServiceCall(driver, owner, principals.principal(owner, driver));
    }

    /** Counts the request against the Team's share of those that may wait for a Service's provider. */
    public void takeTurn(TeamId team) {
        admission.moveTo(relayed, team);
    }
}

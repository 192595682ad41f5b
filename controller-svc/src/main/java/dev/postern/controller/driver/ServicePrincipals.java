package dev.postern.controller.driver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.postern.controller.team.Teams;
import dev.postern.database.Database;
import dev.postern.database.keys.Keys;
import dev.postern.database.keys.Sealed;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.List;

/** Each Team's Capsule in each Service. Its token is minted here, kept sealed, and shown to nobody. */
@Singleton
public final class ServicePrincipals {
    private final Database database;
    private final Keys keys;
    private final Drivers drivers;

    ServicePrincipals(Database database, Keys keys, Drivers drivers) {
        this.database = database;
        this.keys = keys;
        this.drivers = drivers;
    }

    /** Makes sure that a Service knows the Team, so that deleting the Team will end what it stores there. */
    public void enrol(TeamId team, String service) {
        principal(team, drivers.discover(service));
    }

    /** The Team's token at a Service, provisioned on first use. */
    Secret principal(TeamId team, Driver driver) {
        // Only minting needs the Team's lock. Once it is known, calls need not take turns.
        ServicePrincipalRow known = database.awaitStatement(session -> session.createSelectionQuery(
                        "from ServicePrincipalRow where key = :key and provisioned and exists (from TeamRow where id = :team and not deleting)",
                        ServicePrincipalRow.class)
                .setParameter(
                        "key",
                        new ServicePrincipalRow.Key(
                                team.value(), driver.manifest().id()))
                .setParameter("team", team.value())
                .getSingleResultOrNull());
        ServicePrincipalRow row = known == null ? minted(team, driver) : known;
        if (!row.provisioned) {
            provision(row, driver);
        }
        return tokenOf(row);
    }

    /** Provisions again, which is how a Service with a direct data plane hands out its connection. */
    JsonNode provision(TeamId team, Driver driver) {
        return provision(minted(team, driver), driver);
    }

    /** Ends the Team in every Service that may know it. A token is forgotten only once its Service has confirmed. */
    public void removeAll(TeamId team) {
        List<ServicePrincipalRow> rows = database.awaitStatement(session -> session.createSelectionQuery(
                        "from ServicePrincipalRow where key.team = :team", ServicePrincipalRow.class)
                .setParameter("team", team.value())
                .getResultList());
        for (ServicePrincipalRow row : rows) {
            try {
                remove(row, drivers.discover(row.key.service()));
            } catch (ProblemException e) {
                throw new ProblemException(
                        502,
                        "team-residue",
                        row.key.service() + " still holds some of the Team's data. Delete the Team again to finish. "
                                + e.detail());
            }
        }
    }

    private void remove(ServicePrincipalRow row, Driver driver) {
        if (driver.offers("capsule.drop")) {
            drop(row, driver);
        } else {
            driver.client().call("POST", "/v1/capsules/retire", driver.provisioner(), naming(row));
        }
        // From here the Service may have forgotten the token, so a retry must not insist that drop succeeds.
        markProvisioned(row, false);
        driver.client().call("POST", "/v1/capsules/finalize", driver.provisioner(), naming(row));
        database.awaitStatement(session -> session.createMutationQuery("delete ServicePrincipalRow where key = :key")
                .setParameter("key", row.key)
                .executeUpdate());
    }

    private void drop(ServicePrincipalRow row, Driver driver) {
        try {
            driver.client().call("POST", "/v1/capsules/drop", tokenOf(row), naming(row));
        } catch (ProblemException e) {
            // The Service may never have learnt this token. Finalize refuses a Capsule that is still active.
            if (row.provisioned) {
                throw e;
            }
        }
    }

    private JsonNode provision(ServicePrincipalRow row, Driver driver) {
        ObjectNode request = naming(row).put("principal_token", tokenOf(row).reveal());
        JsonNode answer = driver.client().call("POST", "/v1/capsules/provision", driver.provisioner(), request);
        if (!markProvisioned(row, true)) {
            // The Team was deleted while this was under way, so nothing else will undo it.
            remove(row, driver);
            throw Teams.notFound();
        }
        return answer;
    }

    private boolean markProvisioned(ServicePrincipalRow row, boolean provisioned) {
        return database.awaitStatement(session -> session.createMutationQuery(
                                "update ServicePrincipalRow set provisioned = :provisioned where key = :key")
                        .setParameter("provisioned", provisioned)
                        .setParameter("key", row.key)
                        .executeUpdate())
                == 1;
    }

    private ServicePrincipalRow minted(TeamId team, Driver driver) {
        ServicePrincipalRow.Key key =
                new ServicePrincipalRow.Key(team.value(), driver.manifest().id());
        return database.awaitTransaction(session -> Teams.lock(session, team)
                .chain(() -> session.get(ServicePrincipalRow.class, key))
                .chain(existing -> {
                    if (existing != null) {
                        return Uni.createFrom().item(existing);
                    }
                    ServicePrincipalRow row = new ServicePrincipalRow();
                    row.key = key;
                    row.token = Sealed.of(keys, Secret.randomToken().reveal().getBytes(US_ASCII), row.identity());
                    return session.insert(row).replaceWith(row);
                }));
    }

    private Secret tokenOf(ServicePrincipalRow row) {
        return new Secret(new String(row.open(keys), US_ASCII));
    }

    private static ObjectNode naming(ServicePrincipalRow row) {
        return StrictJson.object().put("capsule_id", row.key.team());
    }
}

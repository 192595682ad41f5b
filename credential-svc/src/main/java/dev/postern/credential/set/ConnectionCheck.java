package dev.postern.credential.set;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.mint.Minters;
import dev.postern.outbound.ProviderClient;
import dev.postern.outbound.ResolvedConnection;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.call.ProviderRequest;
import dev.postern.spec.call.Verdict;
import dev.postern.spec.manifest.StoredInput;
import dev.postern.spec.value.TeamId;
import jakarta.inject.Singleton;
import java.util.List;

/** Asks a provider whether it accepts a connection. Only the statuses of its answers are passed on. */
@Singleton
final class ConnectionCheck {
    /** {@code verdict} is {@code valid}, {@code invalid} or {@code unchecked}. */
    record Outcome(String verdict, String detail) {}

    private final ProviderClient providers;

    ConnectionCheck(ProviderClient providers) {
        this.providers = providers;
    }

    /** Reads {@code path} with the credential and without, since a public page proves nothing. */
    Outcome probe(TeamId team, StoredInput placement, JsonNode opened, String path) {
        ProviderRequest plain =
                FetchFrame.parse(FetchFrame.of("GET", "https://" + placement.host() + path, List.of(), new byte[0]));
        Verdict placed = ResolvedConnection.of(placement, opened).authenticate(Verdict.Admitted.of(plain));
        if (!(placed instanceof Verdict.Admitted call)) {
            return new Outcome("invalid", "It cannot be sent: " + placed.reason() + ".");
        }
        int with = status(team, call.request());
        if (with == 401 || with == 403) {
            return new Outcome("invalid", "The provider answered " + with + ".");
        }
        if (with / 100 != 2) {
            return new Outcome(
                    "unchecked",
                    "The provider answered " + with + ", which says nothing about the credential. Try another path.");
        }
        return status(team, plain) / 100 == 2
                ? new Outcome("unchecked", "This path can be read without the credential too. Try one that needs it.")
                : new Outcome("valid", "The provider accepts it.");
    }

    private int status(TeamId team, ProviderRequest request) {
        CallReport report = providers.exchange(team.value(), request, Minters.LIMIT);
        return report.status()
                .orElseThrow(() -> new ProblemException(
                        502, "provider-failed", "The provider was not reached: " + report.reason() + "."));
    }
}

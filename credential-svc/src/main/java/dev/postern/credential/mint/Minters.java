package dev.postern.credential.mint;

import com.fasterxml.jackson.databind.JsonNode;
import dev.postern.credential.oauth.OAuthTokens;
import dev.postern.outbound.ProviderClient;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.call.CallReport;
import dev.postern.spec.call.FetchFrame;
import dev.postern.spec.form.ConnectionKind;
import dev.postern.spec.json.MalformedJsonException;
import dev.postern.spec.json.StrictJson;
import dev.postern.spec.value.TeamId;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Asks providers for tokens, under the same address guard as provider calls. */
@Singleton
public final class Minters {
    /** Less than an attempt has, so that a slow provider is reported as such. */
    public static final Duration LIMIT = Duration.ofSeconds(7);

    private final List<TokenMinter> minters;
    private final ProviderClient providers;

    Minters(@All List<TokenMinter> minters, ProviderClient providers) {
        this.minters = minters;
        this.providers = providers;
    }

    public boolean mints(ConnectionKind kind) {
        return minters.stream().anyMatch(minter -> minter.kind() == kind);
    }

    /** Throws a 422 if the provider refuses the values, and a 502 if it fails. Its own text is never passed on. */
    public OAuthTokens mint(TeamId team, ConnectionKind kind, JsonNode values, List<String> hosts) {
        TokenMinter minter =
                minters.stream().filter(each -> each.kind() == kind).findFirst().orElseThrow();
        Instant askedAt = Instant.now();
        CallReport report = providers.exchange(team.value(), FetchFrame.parse(minter.request(values, hosts)), LIMIT);
        int status = report.status().orElseThrow(() -> failed("was not reached: " + report.reason()));
        if (Set.of(400, 401, 403, 404, 422).contains(status)) {
            throw new ProblemException(
                    422, "credential-refused", "The provider refused to issue a token, and answered " + status + ".");
        }
        if (status / 100 != 2) {
            throw failed("answered " + status);
        }
        try {
            return minter.read(StrictJson.parse(report.body()), askedAt);
        } catch (MalformedJsonException e) {
            throw failed("did not answer with JSON");
        }
    }

    private static ProblemException failed(String what) {
        return new ProblemException(502, "provider-failed", "The provider's token endpoint " + what + ".");
    }
}

package dev.postern.credential.oauth;

import dev.postern.database.keys.Keys;
import dev.postern.service.problem.ProblemException;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/**
 * Renews access tokens. A refresh token may work only once, so one caller on one replica takes a lease on the grant and
 * the others wait for its result. A provider that fails costs the grant nothing; only its refusal ends it.
 */
@Singleton
final class Refresher {
    private static final Logger LOG = Logger.getLogger(Refresher.class);
    private static final Duration LEASE = TokenEndpoint.LIMIT.multipliedBy(2);
    private static final Duration POLL = Duration.ofMillis(100);
    /** A token that could not be renewed still serves, if it will outlast an attempt. */
    private static final Duration STILL_USEFUL = Duration.ofSeconds(10);

    private final GrantStore store;
    private final Adapters adapters;
    private final TokenEndpoint endpoint;
    private final Keys keys;

    Refresher(GrantStore store, Adapters adapters, TokenEndpoint endpoint, Keys keys) {
        this.store = store;
        this.adapters = adapters;
        this.endpoint = endpoint;
        this.keys = keys;
    }

    /** The grant, renewed if it is about to expire. */
    Optional<GrantRow> ifDue(GrantKey key) {
        try {
            return refresh(key, GrantRow::needsRefresh);
        } catch (ProblemException e) {
            return Optional.of(
                    store.find(key).filter(row -> row.lasts(STILL_USEFUL)).orElseThrow(() -> e));
        }
    }

    /** The grant, renewed if it can be at all. */
    Optional<GrantRow> now(GrantKey key) {
        return refresh(key, row -> row.usable && row.refreshable);
    }

    /** Makes the grant due for renewal. Some providers give no expiry, so a 401 is the only sign of one. */
    Optional<GrantRow> markRejected(GrantKey key) {
        return store.change(key, row -> {
            row.rejected = true;
            return true;
        });
    }

    private Optional<GrantRow> refresh(GrantKey key, Predicate<GrantRow> due) {
        UUID lease = UUID.randomUUID();
        return store.change(key, row -> {
                    if (!due.test(row) || row.isLeased()) {
                        return false;
                    }
                    row.lease = lease;
                    row.leaseEnds = Instant.now().plus(LEASE);
                    return true;
                })
                .flatMap(row -> {
                    if (lease.equals(row.lease)) {
                        return renew(row, lease);
                    }
                    return due.test(row) ? awaitOther(row) : Optional.of(row);
                });
    }

    private Optional<GrantRow> renew(GrantRow leased, UUID lease) {
        Adapter adapter;
        OAuthTokens fresh;
        try {
            adapter = adapters.require(leased.adapter);
            fresh = endpoint.refresh(
                    adapter, leased.scopeList(), leased.tokens(keys).refresh().orElseThrow());
        } catch (ProblemException e) {
            LOG.warnf("Could not renew %s: %s", leased.key, e.detail());
            if (e.code().equals(TokenEndpoint.GRANT_REFUSED) || e.code().equals("scope-mismatch")) {
                return underLease(leased.key, lease, row -> row.keep(keys, row.tokens(keys), false));
            }
            underLease(leased.key, lease, row -> row.leaseEnds = null);
            throw e;
        }
        Optional<GrantRow> after = underLease(leased.key, lease, row -> row.keep(keys, fresh, true));
        boolean kept = after.filter(row -> row.tokens(keys).access().equals(fresh.access()))
                .isPresent();
        if (!kept && (adapter.revokesSingly() || after.filter(row -> row.usable).isEmpty())) {
            // The grant was disconnected or replaced meanwhile, so nobody else knows of these tokens.
            endpoint.discard(adapter, fresh);
        }
        return after;
    }

    private Optional<GrantRow> underLease(GrantKey key, UUID lease, Consumer<GrantRow> change) {
        return store.change(key, row -> {
            boolean held = lease.equals(row.lease);
            if (held) {
                change.accept(row);
            }
            return held;
        });
    }

    private Optional<GrantRow> awaitOther(GrantRow seen) {
        while (true) {
            LockSupport.parkNanos(POLL.toNanos());
            Optional<GrantRow> latest = store.find(seen.key);
            if (latest.filter(row -> row.generation == seen.generation).isEmpty()) {
                return latest;
            }
            if (!latest.get().isLeased() || !Objects.equals(latest.get().lease, seen.lease)) {
                throw TokenEndpoint.failed("did not renew the access token; the grant is kept, so try again");
            }
        }
    }
}

package dev.postern.controller.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.postern.controller.ControllerConfig;
import dev.postern.database.Database;
import dev.postern.service.access.Delegation;
import dev.postern.service.limit.SharedReads;
import dev.postern.service.problem.ProblemException;
import dev.postern.spec.value.Digest;
import dev.postern.spec.value.Secret;
import dev.postern.spec.value.TeamId;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;

/** Codes, access tokens and refresh tokens. A code or refresh token starts with its session's id, so that a used one is recognised. */
@Singleton
final class OAuthSessions implements Delegation {
    private static final int ID_LENGTH = 32;
    private static final int MAX_PER_TEAM = 128;
    private static final Duration CODE_LIFETIME = Duration.ofMinutes(2);
    private static final Duration IDLE_LIFETIME = Duration.ofDays(30);

    record Issued(TeamId team, String agent, Secret access, Secret refresh, Duration lifetime) {}

    private final SharedReads<String, Optional<Digest>> lookups = new SharedReads<>();
    private final Database database;
    private final OAuthAddresses addresses;
    private final Duration accessLifetime;

    OAuthSessions(Database database, OAuthAddresses addresses, ControllerConfig config) {
        this.database = database;
        this.addresses = addresses;
        this.accessLifetime = config.accessTokenLifetime();
    }

    @Override
    public boolean covers(String operation) {
        return operation.equals("mcp.serve");
    }

    @Override
    public Uni<Optional<Digest>> resolve(String team, Digest tokenHash) {
        return lookups.read(
                team + " " + tokenHash.hex(),
                () -> database.statement(session -> session.createNativeQuery(
                                        "select agent_hash from oauth_sessions where access_hash = :hash and team = :team and access_expires > now()",
                                        String.class)
                                .setParameter("hash", tokenHash.hex())
                                .setParameter("team", team)
                                .getSingleResultOrNull())
                        .map(hash -> Optional.ofNullable(hash).map(hex -> new Digest("sha256:" + hex))));
    }

    @Override
    public String challenge(String team, ContainerRequestContext request) {
        return "Bearer resource_metadata=\"" + addresses.base(request.getHeaderString("Host"))
                + "/.well-known/oauth-protected-resource" + OAuthAddresses.path(team) + "\", scope=\""
                + OAuthAddresses.scope(team) + "\"";
    }

    /** Returns the authorization code. Beyond a Team's limit, the session that has been idle longest ends. */
    Secret begin(TeamId team, String agent, String client, String redirectUri, String challenge) {
        String id = Secret.randomToken().reveal().substring(0, ID_LENGTH);
        Secret code = next(id);
        int made = database.awaitStatement(session -> session.createNativeQuery("""
        with idle as (delete from oauth_sessions where team = :team
            and id not in (select id from oauth_sessions where team = :team and expires_at > now() order by expires_at desc limit :kept))
        insert into oauth_sessions (id, team, agent, agent_hash, client_hash, proof_hash, secret_hash, expires_at)
        select :id, team, id, hash, :client, :proof, :secret, :expires from tokens where id = :agent and team = :team and role = 'brain'""")
                .setParameter("team", team.value())
                .setParameter("kept", MAX_PER_TEAM - 1)
                .setParameter("id", id)
                .setParameter("client", hash(client))
                .setParameter("proof", hash(challenge + " " + redirectUri))
                .setParameter("secret", code.digest().hex())
                .setParameter("expires", Instant.now().plus(CODE_LIFETIME))
                .setParameter("agent", agent)
                .executeUpdate());
        if (made == 0) {
            throw new ProblemException(
                    404,
                    "token-not-found",
                    "The Team has no such agent any more. Reload the page, and choose another.");
        }
        return code;
    }

    Optional<Issued> redeem(
            Secret code, Secret verifier, String redirectUri, String client, Optional<TeamId> audience) {
        String challenge = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(HexFormat.of().parseHex(verifier.digest().hex()));
        return advance(code, hash(challenge + " " + redirectUri), client, audience);
    }

    Optional<Issued> refresh(Secret token, String client, Optional<TeamId> audience) {
        return advance(token, "", client, audience);
    }

    /** Any failure ends the session, since it may mean that a code or token was stolen. */
    private Optional<Issued> advance(Secret given, String proof, String client, Optional<TeamId> audience) {
        if (!given.reveal().matches("[0-9a-f]{" + (ID_LENGTH + 64) + "}")) {
            return Optional.empty();
        }
        String id = given.reveal().substring(0, ID_LENGTH);
        Secret access = Secret.randomToken();
        Secret refresh = next(id);
        Object[] row = database.awaitStatement(session -> session.<Object[]>createNativeQuery("""
        update oauth_sessions s set proof_hash = null, secret_hash = :refresh, expires_at = :expires, access_hash = :access, access_expires = :accessExpires
        where id = :id and secret_hash = :given and coalesce(proof_hash, '') = :proof and client_hash = :client and expires_at > now()
            and team = coalesce(nullif(:team, ''), team) and exists (select 1 from tokens t where t.id = s.agent and t.hash = s.agent_hash)
        returning team, agent""")
                .setParameter("refresh", refresh.digest().hex())
                .setParameter("expires", Instant.now().plus(IDLE_LIFETIME))
                .setParameter("access", access.digest().hex())
                .setParameter("accessExpires", Instant.now().plus(accessLifetime))
                .setParameter("id", id)
                .setParameter("given", given.digest().hex())
                .setParameter("proof", proof)
                .setParameter("client", hash(client))
                .setParameter("team", audience.map(TeamId::value).orElse(""))
                .getSingleResultOrNull());
        if (row == null) {
            database.awaitStatement(session -> session.createNativeQuery("delete from oauth_sessions where id = :id")
                    .setParameter("id", id)
                    .executeUpdate());
            return Optional.empty();
        }
        return Optional.of(new Issued(new TeamId((String) row[0]), (String) row[1], access, refresh, accessLifetime));
    }

    private static Secret next(String id) {
        return new Secret(id + Secret.randomToken().reveal());
    }

    private static String hash(String text) {
        return Digest.of(text.getBytes(UTF_8)).hex();
    }
}

-- One consent to one MCP client, which then acts as the agent. Rotating or revoking the agent's token ends it.
-- The secret is first the authorization code, and then each refresh token in turn. Only hashes are kept.
create table oauth_sessions (
    id             text primary key,
    team           text not null,
    agent          text not null references tokens on delete cascade,
    agent_hash     text not null,
    client_hash    text not null,
    -- Of the redirect address and the PKCE challenge. It is null once the code has been redeemed.
    proof_hash     text,
    secret_hash    text not null,
    expires_at     timestamptz not null,
    access_hash    text unique,
    access_expires timestamptz
);
create index on oauth_sessions (team);

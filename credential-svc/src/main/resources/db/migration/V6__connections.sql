-- A connection is a set that has hosts. They are inside its envelope too, and that copy decides.
-- The second envelope holds a minted token, and the lease is held by whoever is minting the next.
alter table credential_sets add column hosts text, add column used_at timestamptz, add column lease_ends timestamptz,
    add column token_key_id text, add column token_nonce bytea, add column token_ciphertext bytea;

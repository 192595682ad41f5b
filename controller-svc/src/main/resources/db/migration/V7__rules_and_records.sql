-- A token that has no name goes by its id.
alter table tokens add column name text, add column used_at timestamptz, add column paused boolean not null default false;
-- compatible: it allows one more role, which the previous release lets into no route.
alter table tokens drop constraint tokens_role_check,
    add constraint tokens_role_check check (role in ('captain', 'brain', 'approver'));
alter table passkeys add column role text not null default 'captain';

alter table teams add column paused boolean not null default false, add column keep_inputs boolean not null default true,
    add column request_seconds bigint, add column rules_revision text not null default '';

-- JSON. It changes together with the Team's rules_revision, which is the digest of this text.
create table rule_sets (
    team  text primary key references teams on delete cascade,
    rules text not null
);

-- The ordinal is that of the call, or 0 for a rule that counts operations.
create table rule_uses (
    team       text    not null references teams on delete cascade,
    rule       text    not null,
    operation  uuid    not null,
    ordinal    integer not null,
    expires_at timestamptz not null,
    primary key (team, rule, operation, ordinal)
);
create index on rule_uses (expires_at);

-- The record's envelope holds the input, the result, the deciding rule and who answered. A call's holds its request.
alter table operations add column agent text, add column record_key_id text, add column record_nonce bytea,
    add column record_ciphertext bytea;
create index on operations (record_key_id) where record_key_id is not null;
alter table calls add column key_id text, add column nonce bytea, add column ciphertext bytea;
create index on calls (key_id) where key_id is not null;

-- Every request that was ever opened, so that an old link still finds its operation.
create table requests (
    id        uuid primary key,
    operation uuid not null references operations on delete cascade
);
create index on requests (operation);
insert into requests select request_id, id from operations where request_id is not null;

-- The envelope holds the address and the signing secret.
create table webhooks (
    id            text primary key,
    team          text  not null references teams on delete cascade,
    format        text  not null,
    host          text  not null,
    key_id        text  not null,
    nonce         bytea not null,
    ciphertext    bytea not null,
    created_at    timestamptz not null,
    delivered     boolean,
    last_result   text,
    last_tried_at timestamptz
);
create index on webhooks (team);

-- The outbox of webhooks. A row commits with its request, and stays until it is delivered or the request has closed.
create table notifications (
    webhook  text    not null references webhooks on delete cascade,
    request  uuid    not null references requests on delete cascade,
    team     text    not null,
    attempts integer not null default 0,
    due_at   timestamptz not null default now(),
    primary key (request, webhook)
);

create function open_request() returns trigger language plpgsql set search_path from current as $$
begin
    insert into requests (id, operation) values (new.request_id, new.id);
    insert into notifications (webhook, request, team)
        select id, new.request_id, team from webhooks where team = new.team for key share;
    return null;
end $$;

create trigger request_first after insert on operations for each row when (new.request_id is not null)
    execute function open_request();
create trigger request_next after update on operations for each row
    when (new.request_id is not null and new.request_id is distinct from old.request_id) execute function open_request();

-- compatible: its records gain one member.
create or replace function queue_audit(operation operations, fields jsonb) returns void language plpgsql as $$
begin
    insert into audit_queue (record) values (jsonb_strip_nulls(fields || jsonb_build_object(
        'ts', to_char(clock_timestamp() at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS"Z"'),
        'service', 'postern-controller',
        'trace_id', replace(operation.id::text, '-', ''),
        'operation_id', operation.id,
        'subject', concat_ws('/', operation.team, operation.assistant, operation.action),
        'caller', operation.principal,
        'caller_name', nullif(operation.agent, operation.principal))));
end $$;

-- compatible: it leaves out only the updates that change no outcome, such as those of a key rotation.
create or replace function audit_call() returns trigger language plpgsql set search_path from current as $$
begin
    perform queue_audit(operations, jsonb_build_object(
        'op', 'call.relay',
        'result', case when tg_op = 'INSERT' then 'attempt' when new.outcome = 'answered' then 'ok'
            when new.outcome in ('refused', 'credential-missing', 'held') then 'denied' else 'error' end,
        'msg', new.reason,
        'ordinal', new.ordinal,
        'method', new.method,
        'host', new.host,
        'outcome', new.outcome,
        'status', new.status))
    from operations where id = new.operation and new.outcome is distinct from old.outcome;
    return null;
end $$;

-- How often an Action's own output has held one of its Assistant's credentials. A few times suspend that credential.
create table credential_hits (
    team       text    not null references teams on delete cascade,
    assistant  text    not null,
    credential text    not null,
    hits       integer not null,
    primary key (team, assistant, credential)
);

-- When the browser last proved that it has a passkey.
alter table sessions add column proved_at timestamptz;

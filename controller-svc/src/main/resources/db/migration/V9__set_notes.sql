-- What the Space knows of a credential set or connection beyond what its Service keeps.
create table set_notes (
    team       text not null references teams on delete cascade,
    service    text not null,
    id         text not null,
    -- The last verdict of its provider, and the generation that it was about.
    verdict    text,
    generation bigint,
    -- The set that was chosen last is the one in force.
    chosen_at  timestamptz,
    primary key (team, service, id)
);

alter table oauth_grants
    add column granted text,
    add column rejected boolean not null default false;

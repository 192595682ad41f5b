-- What an artifact declares, so that reading a policy need not load its archive. It is filled in at the first read.
create table declarations (
    digest   text primary key references artifacts on delete cascade,
    document text not null,
    mac      text not null
);

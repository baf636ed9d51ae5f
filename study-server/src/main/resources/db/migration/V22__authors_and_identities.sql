-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

alter table protocol_version add column author varchar(80) default '' not null;

-- For a version that the design forms wrote: the identity of each entry of its lists, by its place in the file, as JSON.
create table version_identities (
    study_id varchar(60) not null references study on delete cascade,
    number integer not null,
    identities varchar not null,
    primary key (study_id, number)
);

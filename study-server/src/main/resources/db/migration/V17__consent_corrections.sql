-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.
-- Version 14 is the class db.migration.PrivateColumnsMigration.

-- This protocol version's consent only corrects the one before it, so those who had agreed are not asked again.
create table consent_correction (
    study_id varchar(60) not null references study,
    protocol_version integer not null,
    marked_by varchar(80) not null,
    marked_at timestamp with time zone not null,
    primary key (study_id, protocol_version)
);

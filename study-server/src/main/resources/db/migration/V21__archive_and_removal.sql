-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

alter table study add column archived boolean default false not null;

-- With room for " (removed)".
alter table audit_entry alter column study_id set data type varchar(80);

-- The same table without its foreign key, since a participant who is removed leaves no row. That key has no name that
-- both databases know.
create table erasure_without_key (
    erased uuid primary key,
    code_sha256 varchar(64) not null,
    in_file_since timestamp with time zone
);

insert into erasure_without_key select erased, code_sha256, in_file_since from erasure;
drop table erasure;
alter table erasure_without_key rename to erasure;

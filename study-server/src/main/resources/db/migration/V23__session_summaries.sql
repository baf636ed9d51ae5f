-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- A cache: any row can be deleted, and is then made again from the session's records.
create table session_summary (
    session_id uuid primary key references study_session on delete cascade,
    -- Of each attempt that has ended, with the version of its declarations and the number of events that it is from.
    measures bytea not null,
    -- The attempts, answers and ratings of a finished session, which hold while its stamp is the same.
    stamp varchar not null,
    shared_keys varchar not null,
    records bytea not null
);

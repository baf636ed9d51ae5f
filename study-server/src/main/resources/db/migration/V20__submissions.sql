-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- A form that was sent a short while ago, by the hash of all that it held. Only that content decrypts the outcome.
create table form_submission (
    sha256 varchar(64) primary key,
    page_sha256 varchar(64) not null,
    sent_at timestamp with time zone not null,
    -- Null while a server is working on it.
    outcome bytea
);

-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- The link by which strangers enrol themselves. A closed one keeps its token, since a recruiter has it.
create table study_link (
    id uuid primary key,
    study_id varchar(60) not null references study on delete cascade,
    cohort varchar(20) not null,
    token varchar(32) not null unique,
    is_open boolean not null,
    terms varchar not null,
    unique (study_id, cohort)
);

-- A participant who came by such a link.
create table visitor (
    participant_id uuid primary key references participant,
    -- Of their personal link.
    token varchar(32) not null unique,
    station_id uuid not null unique,
    secret_sha256 varchar(64) not null unique,
    -- The hash of a random id that their browser keeps, or empty.
    device varchar(64) not null,
    -- The hash of their id at a recruiter. The id itself is a contact detail.
    recruit varchar(64) unique,
    -- The last session for which they have confirmed the safety advice.
    advised integer not null,
    -- When they last did something outside a session. Null once they can no longer abandon the study.
    seen_at timestamp with time zone,
    -- Empty until it is given.
    completion_code varchar(40) not null
);

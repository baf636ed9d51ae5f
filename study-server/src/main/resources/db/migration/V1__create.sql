-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

create table account (
    username varchar(80) primary key,
    password_hash varchar(200) not null,
    created_at timestamp with time zone not null
);

create table api_token (
    id uuid primary key,
    username varchar(80) not null references account,
    name varchar(80) not null,
    sha256 varchar(64) not null unique,
    created_at timestamp with time zone not null,
    revoked_at timestamp with time zone
);

create table study (
    id varchar(60) primary key,
    title varchar(200) not null,
    protocol_version integer not null,
    -- The first version whose groups and orders mean what the current one's do.
    design_since integer not null,
    created_at timestamp with time zone not null
);

create table protocol_version (
    id uuid primary key,
    study_id varchar(60) not null references study,
    number integer not null,
    file varchar not null,
    created_at timestamp with time zone not null,
    unique (study_id, number)
);

create table participant (
    id uuid primary key,
    study_id varchar(60) not null references study,
    cohort varchar(20) not null,
    number integer not null,
    code varchar(80) not null,
    -- The code without what people confuse: case and spaces.
    code_key varchar not null,
    details varchar not null,
    enrolled_at timestamp with time zone not null,
    assigned_version integer,
    group_index integer,
    order_row integer,
    withdrawn_at timestamp with time zone,
    withdrawal_reason varchar not null,
    unique (study_id, code_key),
    unique (study_id, cohort, number)
);

-- Apart from the participant, so that no research export can reach it.
create table participant_contact (
    participant_id uuid primary key references participant,
    details varchar not null
);

create table study_session (
    id uuid primary key,
    participant_id uuid not null references participant,
    number integer not null,
    protocol_version integer not null,
    step_count integer not null,
    next_step integer not null,
    station_id uuid not null,
    station_name varchar(80) not null,
    last_command integer not null,
    started_at timestamp with time zone not null,
    finished_at timestamp with time zone,
    unique (participant_id, number)
);

-- The plan is large and never changes, and the pulse changes every second; neither belongs in the session's row.
create table session_plan (
    session_id uuid primary key references study_session,
    plan varchar not null
);

create table session_pulse (
    session_id uuid primary key references study_session,
    heard_at timestamp with time zone not null,
    live varchar
);

create table session_command (
    session_id uuid not null references study_session,
    number integer not null,
    kind varchar(20) not null,
    given_at timestamp with time zone not null,
    primary key (session_id, number)
);

create table step_event (
    id uuid primary key,
    session_id uuid not null references study_session,
    event varchar not null
);

create table attempt (
    id uuid primary key,
    session_id uuid not null references study_session,
    step integer not null,
    number integer not null,
    trial varchar not null,
    opening varchar not null,
    closing varchar,
    status varchar(20) not null,
    -- Closed after its session had moved to another station: kept, but never counted.
    late boolean not null,
    frames integer not null,
    opened_at timestamp with time zone not null,
    heard_at timestamp with time zone not null,
    unique (session_id, step, number)
);

create table chunk (
    attempt_id uuid not null references attempt,
    number integer not null,
    sha256 varchar(64) not null,
    first_tick integer not null,
    frames integer not null,
    content bytea not null,
    primary key (attempt_id, number)
);

-- A copy of the events inside the chunks, so that measures need not read the motion.
create table chunk_events (
    attempt_id uuid not null references attempt,
    number integer not null,
    events varchar not null,
    primary key (attempt_id, number)
);

-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- A station that waits for the experimenter to type its code.
create table pairing_request (
    code varchar(6) primary key,
    secret_sha256 varchar(64) not null unique,
    station_id uuid not null,
    station_name varchar(80) not null,
    asked_at timestamp with time zone not null
);

-- A revoked station keeps its row, so that its secret cannot be approved again.
create table station (
    id uuid primary key,
    name varchar(80) not null,
    secret_sha256 varchar(64) not null unique,
    paired_at timestamp with time zone not null,
    revoked_at timestamp with time zone
);

-- Apart from the station's row, so that a heartbeat never waits for its lock. Empty until the first one.
create table station_pulse (
    station_id uuid primary key references station,
    heard_at timestamp with time zone,
    session_id uuid,
    report varchar
);

-- The session that was last sent to a station, until the station says that it is done with it.
create table sending (
    station_id uuid primary key references station,
    id uuid not null,
    participant_id uuid not null references participant,
    sent_at timestamp with time zone not null,
    taken boolean not null
);

-- Every station that has held a session, and so may upload to it. One with an administrator's token is not paired.
create table session_holder (
    session_id uuid not null references study_session,
    station_id uuid not null,
    primary key (session_id, station_id)
);

insert into session_holder (session_id, station_id) select id, station_id from study_session;

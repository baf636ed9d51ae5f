-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- One row. Whatever changes the schedule locks it first, so that servers which share the database take turns.
create table lab (
    id integer primary key,
    time_zone varchar(80)
);

insert into lab (id) values (1);

create table booking (
    id uuid primary key,
    participant_id uuid not null references participant,
    session_number integer not null,
    station_id uuid not null references station,
    experimenter varchar(80) not null,
    starts_at timestamp with time zone not null,
    ends_at timestamp with time zone not null,
    standing varchar(20) not null,
    -- Counts the changes, by which a calendar program knows the newest copy.
    revision integer not null,
    changed_at timestamp with time zone not null
);

create index booking_by_participant on booking (participant_id, session_number);
create index booking_by_end on booking (ends_at);

-- A time on offer. It is free for as long as no booking holds its station or its experimenter.
create table open_slot (
    id uuid primary key,
    study_id varchar(60) not null references study,
    -- 0 for any session.
    session_number integer not null,
    station_id uuid not null references station,
    experimenter varchar(80) not null,
    starts_at timestamp with time zone not null,
    ends_at timestamp with time zone not null
);

create index open_slot_by_end on open_slot (ends_at);

create table booking_terms (
    study_id varchar(60) primary key references study,
    directions varchar not null,
    notice_h integer not null
);

create table booking_link (
    participant_id uuid primary key references participant,
    token varchar(32) not null unique
);

create table calendar_feed (
    username varchar(80) primary key references account on delete cascade,
    token varchar(32) not null unique
);

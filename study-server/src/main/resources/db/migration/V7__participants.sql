-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- WITHDRAWN, EXCLUDED or ERASED. Each sets withdrawn_at, which means that nothing is counted and the order is free.
alter table participant add column left_as varchar(20);
update participant set left_as = 'WITHDRAWN' where withdrawn_at is not null;

-- Enrolled by `stridelab simulate`, where there is nobody to ask for consent.
alter table participant add column self_enrolled boolean default false not null;
update participant set self_enrolled = true where cohort = 'simulated';

-- Every withdrawal and exclusion, and every exclusion that was taken back.
create table participant_change (
    participant_id uuid not null references participant,
    number integer not null,
    kind varchar(20) not null,
    reason varchar not null,
    made_by varchar(80) not null,
    made_at timestamp with time zone not null,
    primary key (participant_id, number)
);

insert into participant_change (participant_id, number, kind, reason, made_by, made_at)
select id, 1, 'WITHDRAWN', withdrawal_reason, '', withdrawn_at from participant where withdrawn_at is not null;

-- The order is a copy, since the one who is replaced may yet be erased. It is reserved until the first session starts.
create table replacement (
    participant_id uuid primary key references participant,
    replaced_id uuid not null unique references participant,
    protocol_version integer not null,
    group_index integer not null,
    order_row integer not null
);

-- A participant's answers to the consent text. Rows are added, and never changed.
create table consent (
    participant_id uuid not null references participant,
    number integer not null,
    agreed boolean not null,
    version varchar not null,
    protocol_version integer not null,
    text_sha256 varchar(64) not null,
    way varchar(20) not null,
    taken_by varchar(80) not null,
    given_at timestamp with time zone not null,
    primary key (participant_id, number)
);

create table consent_link (
    token varchar(32) primary key,
    participant_id uuid not null references participant,
    issued_by varchar(80) not null,
    issued_at timestamp with time zone not null,
    -- The number of the answer that used it up.
    answer integer
);

create index consent_link_participant on consent_link (participant_id);

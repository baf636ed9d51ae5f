-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- One row. Ages are judged by the database's time of day plus ahead_ms, which grows whenever that clock is set back.
create table lab_clock (
    id integer primary key,
    ahead_ms bigint not null,
    -- A recent reading of that sum, by which a clock that was set back while no server ran is noticed.
    reached timestamp with time zone
);

insert into lab_clock (id, ahead_ms) values (1, 0);

-- One row, which the first server fills.
create table installation (
    id integer primary key,
    -- Signs the ids of sessions, so that a restored server knows the ones that it gave out.
    secret varchar(64),
    -- Is new after each restore. It names the automatic backups, and tells stations to send their journals again.
    series varchar(8),
    restored_at timestamp with time zone,
    restored_to timestamp with time zone
);

insert into installation (id) values (1);

-- Counted from this version on.
alter table attempt add column events integer default 0 not null;

-- This entry holds a session of that participant which a restore had lost, and which no longer fits their order.
alter table participant add column stands_for uuid;

-- The clock's ahead_ms when the session finished, so that the gap to the next one is an age too.
alter table study_session add column finished_ahead_ms bigint default 0 not null;

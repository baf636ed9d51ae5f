-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- For a visitor's attempt: pending, verified, unverified or failed, and why if it is one of the last two.
alter table attempt add column replay varchar(20) default '' not null;
alter table attempt add column replay_note varchar default '' not null;

-- When a server began to replay it. If that server is gone, another takes over after a while.
alter table attempt add column replay_began_at timestamp with time zone;

-- What its chunks take, against a visitor's allowance. It is 0 for those that were stored earlier.
alter table attempt add column bytes bigint default 0 not null;

create index attempt_by_replay on attempt (replay);

-- The summaries are a cache, and those that are stored lack the replay's state.
delete from session_summary;

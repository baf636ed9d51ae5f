-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- The label of a cause from the list. It is empty where an exclusion was taken back.
alter table participant_change add column cause varchar(20) default '' not null;
update participant_change set cause = 'not-stated' where kind in ('WITHDRAWN', 'EXCLUDED');
update participant_change set cause = 'duplicate'
where number = 1 and participant_id in (select id from participant where stands_for is not null);

-- From here on it holds such a label too. What was typed is in participant_change.
update participant set withdrawal_reason = coalesce(
    (select c.cause from participant_change c where c.participant_id = participant.id order by c.number desc limit 1), '');

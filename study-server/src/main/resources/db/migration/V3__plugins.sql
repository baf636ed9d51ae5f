-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- The descriptors of the plug-ins that this version uses, one on each line. With them it reads the same for ever,
-- whatever becomes of the plug-in folder.
alter table protocol_version add column plugins varchar default '' not null;

-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- One person's unsaved work in the design forms. It may be invalid.
create table study_draft (
    owner varchar(80) not null references account on delete cascade,
    -- The study's id, or "new:" and a UUID for a study that does not exist yet.
    name varchar(60) not null,
    -- The version that it changes; 0 for a new study.
    base_version integer not null,
    revision integer not null,
    tree varchar not null,
    -- The tree as it was before something was last removed; else empty.
    undo_tree varchar not null,
    changed_at timestamp with time zone not null,
    primary key (owner, name)
);

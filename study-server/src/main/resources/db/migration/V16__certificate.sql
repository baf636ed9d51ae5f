-- Valid on both H2 and PostgreSQL. A released migration is never edited; changes go into a new one.

-- One row, which the first server that speaks HTTPS without a certificate of the lab's fills. Both parts are PEM.
create table made_certificate (
    id integer primary key,
    private_key varchar(1000),
    certificate varchar(40000),
    -- The host names and addresses that it is for, with spaces between them.
    names varchar(20000)
);

insert into made_certificate (id) values (1);

package org.stridelab.server.participants;

import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;

/** The journals of erased participants, which each station is told to delete until it says that it has. */
@Service
public record ErasedJournals(Sql sql) {
    /** The journal's file names begin with {@code session}. */
    record Line(String station, UUID session, boolean deleted) {}

    /** Those that the station still has to delete, besides the ones that it says it has. */
    public List<UUID> dueAt(UUID station, List<UUID> deleted) {
        for (UUID journal : deleted) {
            sql.update("update erased_journal set deleted = true where station = ? and journal = ?", station, journal);
        }
        return sql.list(
                UUID.class, "select journal from erased_journal where station = ? and not deleted limit 100", station);
    }

    void add(UUID participant, Removal.Journal journal) {
        UUID station = journal.station();
        UUID session = journal.session();
        sql.update("delete from erased_journal where station = ? and journal = ?", station, session);
        sql.update("""
                insert into erased_journal (station, journal, erased, deleted, station_name) values (?, ?, ?, false, coalesce(
                    (select name from station where id = ?),
                    (select station_name from study_session where id = ? and station_id = ?), 'An unpaired station'))
                """, station, session, participant, station, session, station);
    }

    /** With those of their stand-ins. */
    List<Line> of(UUID participant) {
        return sql.list(Line.class, """
                select station_name as station, journal as session, deleted from erased_journal
                where erased in (select id from participant where ? in (id, stands_for))
                order by deleted, station_name, journal
                """, participant);
    }
}

package org.stridelab.server.participants;

import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.stridelab.server.removals.Removal;

/** The journals of erased participants, which each station is told to delete until it says that it has. */
@Service
public class ErasedJournals {
    /** The journal's file names begin with {@code session}. */
    record Line(String station, UUID session, boolean deleted) {}

    private final JdbcClient jdbc;

    ErasedJournals(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Those that the station still has to delete, besides the ones that it says it has. */
    public List<UUID> dueAt(UUID station, List<UUID> deleted) {
        for (UUID journal : deleted) {
            jdbc.sql("update erased_journal set deleted = true where station = ? and journal = ?")
                    .params(station, journal)
                    .update();
        }
        return jdbc.sql("select journal from erased_journal where station = ? and not deleted limit 100")
                .param(station)
                .query((row, index) -> row.getObject(1, UUID.class))
                .list();
    }

    void add(UUID participant, Removal.Journal journal) {
        jdbc.sql("delete from erased_journal where station = ? and journal = ?")
                .params(journal.station(), journal.session())
                .update();
        jdbc.sql("""
                        insert into erased_journal (station, journal, erased, deleted, station_name) values (:station, :session, :participant, false,
                          coalesce((select name from station where id = :station),
                            (select station_name from study_session where id = :session and station_id = :station), 'An unpaired station'))
                        """)
                .param("station", journal.station())
                .param("session", journal.session())
                .param("participant", participant)
                .update();
    }

    /** With those of their stand-ins. */
    List<Line> of(UUID participant) {
        return jdbc.sql(
                        "select station_name, journal, deleted from erased_journal"
                                + " where erased in (select id from participant where id = :id or stands_for = :id) order by deleted, station_name, journal")
                .param("id", participant)
                .query((row, index) -> new Line(row.getString(1), row.getObject(2, UUID.class), row.getBoolean(3)))
                .list();
    }
}

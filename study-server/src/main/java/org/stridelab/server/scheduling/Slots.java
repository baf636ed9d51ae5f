package org.stridelab.server.scheduling;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.studies.StudyRemoval;
import org.stridelab.server.web.Audit;

/** The times that a study offers its participants. */
@Service
record Slots(Scheduler scheduler, Studies studies, Teams teams, Sql sql, Clock clock, Audit audit) {
    /** {@code session} is 0 for any. One that is not {@code staffed} has lost its station or its experimenter. */
    record Slot(UUID id, String study, int session, Seat seat, String stationName, boolean staffed, boolean taken) {
        static Slot read(ResultSet row) throws SQLException {
            return new Slot(
                    row.getObject("id", UUID.class),
                    row.getString("study_id"),
                    row.getInt("session_number"),
                    Seat.read(row),
                    row.getString("name"),
                    row.getObject("revoked_at") == null,
                    row.getBoolean("taken"));
        }

        /** As it stands while these are the study's experimenters. */
        Slot among(Collection<String> experimenters) {
            boolean still = staffed && experimenters.contains(seat.experimenter());
            return new Slot(id, study, session, seat, stationName, still, taken);
        }

        public boolean isFree() {
            return staffed && !taken;
        }

        boolean suits(int number) {
            return session == 0 || session == number;
        }
    }

    static final int MAX_AHEAD = 2000;

    static String tooMany(int slots) {
        return "That would make " + slots + " slots, and a study has at most " + MAX_AHEAD + " ahead.";
    }

    /** A study's slots that have not begun. {@code own}, a booking that is being moved, takes none of them. */
    List<Slot> ahead(String study, @Nullable UUID own) {
        return where(own, "o.study_id = ? and o.starts_at > ?", study, clock.instant());
    }

    /** The free ones of all studies that have not begun. */
    List<Slot> freeDuring(Span span) {
        String during = "o.ends_at > ? and o.starts_at < ? and o.starts_at > ?";
        return where(null, during, span.start(), span.end(), clock.instant()).stream()
                .filter(Slot::isFree)
                .toList();
    }

    /** Leaves out what clashes with the study's other slots, and returns how many it opened. */
    int open(String study, int session, UUID station, String experimenter, List<Span> spans) {
        return sql.inTransaction(() -> {
            scheduler.lock(study);
            studies.requireOpen(study);
            String stationName = scheduler.requireOffered(study, station, experimenter);
            List<Slot> before = ahead(study, null);
            List<Seat> fresh = spans.stream()
                    .map(span -> new Seat(station, experimenter, span))
                    .filter(seat -> before.stream()
                            .noneMatch(slot -> slot.staffed()
                                    && (session == 0 || slot.suits(session))
                                    && slot.seat().clashesWith(seat)))
                    .toList();
            if (fresh.isEmpty()) {
                throw new Objection(
                        "from", "This study has slots on this station or with this experimenter at all these times.");
            }
            if (before.size() + fresh.size() > MAX_AHEAD) {
                throw new Objection("last", tooMany(before.size() + fresh.size()));
            }
            for (Seat seat : fresh) {
                Span span = seat.span();
                sql.update("""
                        insert into open_slot (id, study_id, session_number, station_id, experimenter, starts_at, ends_at)
                        values (?, ?, ?, ?, ?, ?, ?)
                        """, UUID.randomUUID(), study, session, station, experimenter, span.start(), span.end());
            }
            audit.record("Opened slots on the station " + Wording.quote(stationName), study, "");
            return fresh.size();
        });
    }

    /** Bookings that were made in them stay. Returns how many it closed. */
    int close(String study, Predicate<Slot> which) {
        return sql.inTransaction(() -> {
            scheduler.lock(study);
            List<Slot> closed = ahead(study, null).stream().filter(which).toList();
            closed.forEach(slot -> sql.update("delete from open_slot where id = ?", slot.id()));
            closed.stream()
                    .map(Slot::stationName)
                    .distinct()
                    .forEach(name -> audit.record("Closed slots on the station " + Wording.quote(name), study, ""));
            return closed.size();
        });
    }

    @EventListener
    void forget(StudyRemoval removal) {
        sql.update("delete from open_slot where study_id = ?", removal.study());
    }

    private List<Slot> where(@Nullable UUID own, String condition, Object... values) {
        String query = """
                        select o.*, t.name, t.revoked_at,
                               exists (select 1 from booking b
                                       where b.ends_at > o.starts_at and b.starts_at < o.ends_at
                                         and b.standing = 'BOOKED' and b.id <> ?
                                         and (b.station_id = o.station_id or b.experimenter = o.experimenter)
                                 and not exists (select 1 from study_session s
                                                 where s.participant_id = b.participant_id and s.number = b.session_number
                                                   and s.finished_at <= greatest(o.starts_at, b.starts_at))) as taken
                        from open_slot o join station t on t.id = o.station_id
                        join study y on y.id = o.study_id and not y.archived
                        where\s""" + condition + " order by o.starts_at, lower(t.name), o.id";
        Object[] all = Stream.concat(Stream.of(Objects.requireNonNullElse(own, new UUID(0, 0))), Stream.of(values))
                .toArray();
        Map<String, Collection<String>> experimenters = new HashMap<>();
        return sql.list(Slot::read, query, all).stream()
                .map(slot -> slot.among(experimenters.computeIfAbsent(slot.study(), teams::experimentersOf)))
                .toList();
    }
}

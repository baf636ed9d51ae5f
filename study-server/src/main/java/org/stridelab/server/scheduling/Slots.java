package org.stridelab.server.scheduling;

import java.time.Clock;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.stridelab.protocols.files.Wording;
import org.stridelab.server.accounts.Teams;
import org.stridelab.server.studies.StudyRemoval;
import org.stridelab.server.web.Audit;

/** The times that a study offers its participants. */
@Service
class Slots {
    /** {@code session} is 0 for any. One that is not {@code staffed} has lost its station or its experimenter. */
    record Slot(UUID id, String study, int session, Seat seat, String stationName, boolean staffed, boolean taken) {
        public boolean isFree() {
            return staffed && !taken;
        }

        boolean suits(int number) {
            return session == 0 || session == number;
        }
    }

    static final int MAX_AHEAD = 2000;

    private final Scheduler scheduler;
    private final Teams teams;
    private final JdbcClient jdbc;
    private final Clock clock;
    private final Audit audit;

    Slots(Scheduler scheduler, Teams teams, JdbcClient jdbc, Clock clock, Audit audit) {
        this.scheduler = scheduler;
        this.teams = teams;
        this.jdbc = jdbc;
        this.clock = clock;
        this.audit = audit;
    }

    /** A study's slots that have not begun. {@code own}, a booking that is being moved, takes none of them. */
    List<Slot> ahead(String study, @Nullable UUID own) {
        return where(own, "o.study_id = ? and o.starts_at > ?", study, OffsetDateTime.now(clock));
    }

    /** The free ones of all studies that have not begun. */
    List<Slot> freeDuring(Span span) {
        return where(
                        null,
                        "o.ends_at > ? and o.starts_at < ? and o.starts_at > ?",
                        Span.stored(span.start()),
                        Span.stored(span.end()),
                        OffsetDateTime.now(clock))
                .stream()
                .filter(Slot::isFree)
                .toList();
    }

    /** Leaves out what clashes with the study's other slots, and returns how many it opened. */
    @Transactional
    int open(String study, int session, UUID station, String experimenter, List<Span> spans) {
        scheduler.lock(study);
        scheduler.requireOpen(study);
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
            throw new Objection(
                    "last",
                    "That would make " + (before.size() + fresh.size()) + " slots, and a study has at most "
                            + MAX_AHEAD + " ahead.");
        }
        for (Seat seat : fresh) {
            jdbc.sql(
                            "insert into open_slot (id, study_id, session_number, station_id, experimenter, starts_at, ends_at)"
                                    + " values (?, ?, ?, ?, ?, ?, ?)")
                    .params(
                            UUID.randomUUID(),
                            study,
                            session,
                            station,
                            experimenter,
                            Span.stored(seat.span().start()),
                            Span.stored(seat.span().end()))
                    .update();
        }
        audit.record("Opened slots on the station " + Wording.quote(stationName), study, "");
        return fresh.size();
    }

    /** Bookings that were made in them stay. Returns how many it closed. */
    @Transactional
    int close(String study, Predicate<Slot> which) {
        scheduler.lock(study);
        List<Slot> closed = ahead(study, null).stream().filter(which).toList();
        if (!closed.isEmpty()) {
            jdbc.sql("delete from open_slot where id in (:ids)")
                    .param("ids", closed.stream().map(Slot::id).toList())
                    .update();
        }
        closed.stream()
                .map(Slot::stationName)
                .distinct()
                .forEach(name -> audit.record("Closed slots on the station " + Wording.quote(name), study, ""));
        return closed.size();
    }

    @EventListener
    void forget(StudyRemoval removal) {
        jdbc.sql("delete from open_slot where study_id = ?")
                .param(removal.study())
                .update();
    }

    private List<Slot> where(@Nullable UUID own, String condition, Object... values) {
        List<Slot> slots = jdbc.sql("""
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
                        where\s""" + condition + " order by o.starts_at, lower(t.name), o.id")
                .param(Objects.requireNonNullElse(own, new UUID(0, 0)))
                .params(values)
                .query((row, index) -> new Slot(
                        row.getObject("id", UUID.class),
                        row.getString("study_id"),
                        row.getInt("session_number"),
                        Seat.read(row),
                        row.getString("name"),
                        row.getObject("revoked_at") == null,
                        row.getBoolean("taken")))
                .list();
        Map<String, Collection<String>> experimenters = new HashMap<>();
        return slots.stream()
                .map(slot -> experimenters
                                .computeIfAbsent(slot.study(), teams::experimentersOf)
                                .contains(slot.seat().experimenter())
                        ? slot
                        : new Slot(
                                slot.id(),
                                slot.study(),
                                slot.session(),
                                slot.seat(),
                                slot.stationName(),
                                false,
                                slot.taken()))
                .toList();
    }
}

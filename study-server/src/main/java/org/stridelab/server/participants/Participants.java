package org.stridelab.server.participants;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Service;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.analysis.export.Reached;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.orders.Counterbalancer;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Design;
import org.stridelab.protocols.study.GivenLevels;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.removals.Removal;
import org.stridelab.server.studies.Protocol;
import org.stridelab.server.studies.Redesign;
import org.stridelab.server.studies.Studies;
import org.stridelab.server.studies.StudyRemoval;
import org.stridelab.server.web.Refusal;

/** Finds participants, and gives them their orders. A row of theirs changes only under the study's lock. */
@Service
public record Participants(Studies studies, Reservations reservations, RosterGroups roster, Sql sql) {
    private static final String SELECT = """
            select p.*, exists (select 1 from study_session s
                where s.participant_id = p.id and s.is_last and s.finished_at is not null) as finished
            from participant p
            """;

    public List<Participant> of(String study, Cohort cohort) {
        return where("study_id = ? and cohort = ?", study, cohort.label());
    }

    /** Of every cohort, one cohort after another. */
    public Stream<Participant> all(String study) {
        return Stream.of(Cohort.values()).flatMap(cohort -> of(study, cohort).stream());
    }

    public Participant find(String study, String code) {
        return lookUp(study, code)
                .orElseThrow(() -> Refusal.notFound(
                        "The study " + Wording.quote(study) + " has no participant " + Wording.quote(code) + "."));
    }

    /** Locks their study first. */
    public Participant lock(String study, String code) {
        studies.lock(study);
        return find(study, code);
    }

    /** The size of each cohort that has anybody in it, by study. */
    public Map<String, Map<Cohort, Long>> counts() {
        Map<String, Map<Cohort, Long>> counts = new HashMap<>();
        sql.statement("select study_id, cohort, count(*) from participant group by study_id, cohort")
                .query(row -> {
                    counts.computeIfAbsent(row.getString(1), study -> new EnumMap<>(Cohort.class))
                            .put(Cohort.named(row.getString(2)), row.getLong(3));
                });
        return counts;
    }

    /** For each participant who replaces another, by id, the other's code. */
    public Map<UUID, String> replaced(String study) {
        return reservations.replaced(study);
    }

    /** Whether {@code stridelab simulate} enrolled them, and not an experimenter. */
    public boolean isSelfEnrolled(Participant participant) {
        return sql.exists("select 1 from participant where id = ? and self_enrolled", participant.id());
    }

    /**
     * Gives a participant whose first session starts the order that is reserved for them, or else the least-used group
     * and order of their cohort that the roster allows.
     */
    public Participant.Order assign(Protocol locked, Participant participant) {
        if (participant.order() != null) {
            throw new IllegalStateException(participant.code() + " has an order already");
        }
        roster.requireClear(locked.study(), participant);
        Participant.Order order = new Participant.Order(locked.version(), due(locked, participant));
        reassign(participant, order);
        // Where everybody has the same order, the next to come takes nobody's place.
        if (locked.study().fullSet().orElse(1) > 1) {
            reservations.takeOver(participant.id(), locked.designSince(), order);
        }
        return order;
    }

    /** The order that they would be given now. */
    public Assignment due(Protocol locked, Participant participant) {
        sql.requireTransaction();
        Map<UUID, Participant.Order> reserved = reservations.open(locked.study().id(), participant.cohort());
        Participant.Order own = reserved.get(participant.id());
        return own == null ? leastUsed(locked, participant, reserved) : own.assignment();
    }

    /** Records the order that their journals show, in place of any that fewer journals had suggested. */
    public void reassign(Participant participant, Participant.Order order) {
        sql.requireTransaction();
        Assignment held = order.assignment();
        sql.update("""
                update participant set assigned_version = ?, group_index = ?, order_row = ? where id = ?
                """, order.protocolVersion(), held.group(), held.row(), participant.id());
    }

    private Assignment leastUsed(Protocol locked, Participant participant, Map<UUID, Participant.Order> reserved) {
        Cohort cohort = participant.cohort();
        Map<UUID, String> strata = roster.strata(locked.study(), cohort);
        String assigned = "study_id = ? and cohort = ? and assigned_version >= ?";
        List<Participant> before = where(assigned, locked.study().id(), cohort.label(), locked.designSince());
        Counterbalancer balancer = locked.study().counterbalancer(cohort);
        before.stream()
                .filter(other -> !other.hasLeft())
                .forEach(other -> balancer.take(
                        Objects.requireNonNull(other.order()).assignment(), strata.getOrDefault(other.id(), "")));
        reserved.forEach((id, order) -> balancer.take(order.assignment(), strata.getOrDefault(id, "")));
        Design design = locked.study().design();
        GivenLevels given = GivenLevels.of(design, participant.details());
        return balancer.next(
                before.size(),
                strata.getOrDefault(participant.id(), ""),
                group -> given.allow(design.groups().get(group).levels()));
    }

    @EventListener
    void refuseOnceARealParticipantHasAnOrder(Redesign redesign) {
        String assigned =
                "select 1 from participant where study_id = ? and cohort = ? and assigned_version is not null limit 1";
        if (sql.exists(assigned, redesign.study(), Cohort.REAL.label())) {
            throw Refusal.conflict(
                    "Factors, levels, the order table and the split into sessions are fixed, because a real participant has an order. "
                            + "Settings and the procedure can still change; for another design, create a new study.");
        }
        reservations.releaseAll(redesign.study());
    }

    public boolean anyIn(String study) {
        return sql.exists("select 1 from participant where study_id = ? limit 1", study);
    }

    @EventListener
    void refuseWhileThereAreAny(StudyRemoval removal) {
        if (anyIn(removal.study())) {
            throw Refusal.conflict(
                    "The study has participants. Remove those who have no data first, or archive the study.");
        }
    }

    Optional<Participant> byId(UUID id) {
        return where("id = ?", id).stream().findFirst();
    }

    Optional<Participant> lookUp(String study, String code) {
        String key = ParticipantCode.keyOf(code);
        // PostgreSQL fails on looking for a NUL.
        return key.contains("\0")
                ? Optional.empty()
                : where("study_id = ? and code_key = ?", study, key).stream().findFirst();
    }

    /** The entries that hold a participant's sessions from before a restore. */
    public List<Participant> standInsFor(Participant participant) {
        return where("study_id = ? and stands_for = ?", participant.study(), participant.id());
    }

    /** Where there may be journals of somebody whose sessions are still stored. */
    List<Removal.Journal> journalsOf(UUID participant) {
        return sql.list(Removal.Journal.class, """
                select s.id as session, h.station_id as station
                from study_session s join session_holder h on h.session_id = s.id where s.participant_id = ?
                union select j.id, h.station_id from study_session s join session_holder h on h.session_id = s.id
                join joined_journal j on j.session_id = s.id where s.participant_id = ?
                """, participant, participant);
    }

    /** Whoever a removal is about: by their id, or by a session of theirs. */
    List<Participant> namedBy(Removal removal) {
        Set<UUID> ids = new HashSet<>(Set.of(UUID.fromString(removal.subject())));
        for (Removal.Journal journal : removal.journals()) {
            ids.addAll(
                    sql.list(UUID.class, "select participant_id from study_session where id = ?", journal.session()));
        }
        return ids.stream().flatMap(id -> byId(id).stream()).toList();
    }

    private List<Participant> where(String condition, Object... values) {
        return sql.list(Participants::read, SELECT + "where " + condition + " order by number", values);
    }

    private static Participant read(ResultSet row) throws SQLException {
        Participant.Order order =
                row.getObject("assigned_version") == null ? null : Participant.Order.read(row, "assigned_version");
        Reached reached =
                row.getBoolean("finished") ? Reached.FINISHED : order == null ? Reached.ENROLLED : Reached.STARTED;
        String leftAs = Objects.requireNonNullElse(row.getString("left_as"), "WITHDRAWN");
        String cause = row.getString("withdrawal_reason");
        return new Participant(
                row.getObject("id", UUID.class),
                row.getString("study_id"),
                row.getString("code"),
                Cohort.named(row.getString("cohort")),
                row.getInt("number"),
                Participant.Status.valueOf(row.getObject("withdrawn_at") == null ? reached.name() : leftAs),
                // An erasure notes how far they had got, since their sessions then go.
                leftAs.equals("ERASED") ? Reached.named(row.getString("reached")) : reached,
                Sql.instant(row, "enrolled_at"),
                order,
                cause.isEmpty() ? null : DepartureCause.named(cause),
                RosterCells.fromJson(row.getString("details")));
    }
}

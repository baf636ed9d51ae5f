package org.stridelab.server.participants;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.analysis.export.Reached;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.web.Refusal;

/** A participant's row. It is changed only under the study's lock. */
@Entity
@Table(name = "participant")
@SuppressWarnings("UnusedVariable")
class ParticipantEntry {
    @Id
    private UUID id;

    private String studyId;
    private String cohort;
    private int number;
    private String code;
    private String codeKey;
    private String details;
    private Instant enrolledAt;
    private @Nullable Integer assignedVersion;
    private @Nullable Integer groupIndex;
    private @Nullable Integer orderRow;
    private @Nullable Instant withdrawnAt;
    private @Nullable String leftAs;
    /** The label of a cause, or empty. */
    private String withdrawalReason;

    /** How far they had got when they were erased, since their sessions then go. */
    private String reached;

    private boolean selfEnrolled;
    private @Nullable UUID standsFor;

    @Formula("(select count(*) from study_session s where s.participant_id = {alias}.id and s.is_last"
            + " and s.finished_at is not null)")
    private int finishedSessions;

    @SuppressWarnings("NullAway.Init")
    protected ParticipantEntry() {}

    boolean belongsTo(String study) {
        return studyId.equals(study);
    }

    Participant view() {
        Participant.Order order = assignedVersion == null || groupIndex == null || orderRow == null
                ? null
                : new Participant.Order(assignedVersion, new Assignment(groupIndex, orderRow));
        return new Participant(
                id,
                code,
                Cohort.named(cohort),
                number,
                status(),
                reached(),
                enrolledAt,
                order,
                withdrawalReason.isEmpty() ? null : DepartureCause.named(withdrawalReason),
                RosterCells.fromJson(details));
    }

    void assign(int protocolVersion, Assignment assignment) {
        if (assignedVersion != null) {
            throw new IllegalStateException(code + " has an order already");
        }
        reassign(protocolVersion, assignment);
    }

    void reassign(int protocolVersion, Assignment assignment) {
        assignedVersion = protocolVersion;
        groupIndex = assignment.group();
        orderRow = assignment.row();
    }

    void standFor(UUID participant) {
        standsFor = participant;
    }

    void markSelfEnrolled() {
        selfEnrolled = true;
    }

    boolean isSelfEnrolled() {
        return selfEnrolled;
    }

    /** The order stays on record, but no longer counts as used. One who is excluded may still withdraw. */
    void withdraw(DepartureCause cause, Instant now) {
        if (status() != Participant.Status.EXCLUDED) {
            requirePresent();
        }
        leave(Participant.Status.WITHDRAWN, cause.label(), now);
    }

    void exclude(DepartureCause cause, Instant now) {
        requirePresent();
        leave(Participant.Status.EXCLUDED, cause.label(), now);
    }

    /** False if that was the cause already. */
    boolean changeCause(DepartureCause cause) {
        if (withdrawalReason.isEmpty()) {
            throw Refusal.conflict(code + " is " + status().label() + ", so there is no cause to change.");
        }
        boolean differs = !withdrawalReason.equals(cause.label());
        withdrawalReason = cause.label();
        return differs;
    }

    void changeDetails(Map<String, String> exported) {
        details = RosterCells.toJson(exported);
    }

    void takeBackExclusion() {
        if (status() != Participant.Status.EXCLUDED) {
            throw Refusal.conflict(code + " is " + status().label() + ", so there is no exclusion to take back.");
        }
        withdrawnAt = null;
        leftAs = null;
        withdrawalReason = "";
    }

    String study() {
        return studyId;
    }

    void erase(ParticipantCode codeAfter, Instant now) {
        if (status() != Participant.Status.ERASED) {
            reached = reached().label();
            leave(Participant.Status.ERASED, "", now);
        }
        code = codeAfter.text();
        codeKey = codeAfter.key();
        details = RosterCells.toJson(Map.of());
        assignedVersion = null;
        groupIndex = null;
        orderRow = null;
    }

    private void leave(Participant.Status how, String cause, Instant now) {
        withdrawnAt = now;
        leftAs = how.name();
        withdrawalReason = cause;
    }

    private void requirePresent() {
        if (status().hasLeft()) {
            throw Refusal.conflict(code + " was " + status().label() + " already.");
        }
    }

    private Participant.Status status() {
        if (withdrawnAt != null) {
            return leftAs == null ? Participant.Status.WITHDRAWN : Participant.Status.valueOf(leftAs);
        }
        return Participant.Status.valueOf(reached().name());
    }

    private Reached reached() {
        if (Participant.Status.ERASED.name().equals(leftAs)) {
            return Reached.named(reached);
        }
        return finishedSessions > 0 ? Reached.FINISHED : assignedVersion == null ? Reached.ENROLLED : Reached.STARTED;
    }

    /** The same as {@link #erase}. */
    static final class InBackups implements BackupEraser {
        @Override
        public String table() {
            return "participant";
        }

        @Override
        public void erase(Row row, List<Person> erased) {
            erased.stream()
                    .filter(person -> person.erasure().participant().toString().equals(row.get("id")))
                    .forEach(person -> blank(row, person));
        }

        private static void blank(Row row, Person person) {
            if (!row.get("left_as").equals("ERASED")) {
                Reached unfinished = row.get("assigned_version").isEmpty() ? Reached.ENROLLED : Reached.STARTED;
                row.set("withdrawn_at", person.erasedAt().toString());
                row.set("reached", (person.finished() ? Reached.FINISHED : unfinished).label());
            }
            if (person.erasure().replaces(row.get("code"))) {
                row.set("code", person.erasure().codeAfter());
                row.set("code_key", person.erasure().codeAfter());
            }
            row.set("left_as", "ERASED");
            row.set("details", "{}");
            row.set("withdrawal_reason", "");
            Stream.of("assigned_version", "group_index", "order_row").forEach(column -> row.set(column, null));
        }
    }
}

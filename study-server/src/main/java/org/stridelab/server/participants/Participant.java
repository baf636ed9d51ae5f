package org.stridelab.server.participants;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.export.DepartureCause;
import org.stridelab.analysis.export.Reached;
import org.stridelab.protocols.files.Labelled;
import org.stridelab.protocols.orders.Assignment;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.server.web.Refusal;

/**
 * A participant as they stand.
 *
 * @param number their place in the order of enrolment in their cohort, from 1
 * @param order null until their first session starts, and once they are erased
 * @param cause why they were withdrawn or excluded, else null
 */
public record Participant(
        UUID id,
        String study,
        String code,
        Cohort cohort,
        int number,
        Status status,
        Reached reached,
        Instant enrolledAt,
        @Nullable Order order,
        @Nullable DepartureCause cause,
        Map<String, String> details) {
    public enum Status implements Labelled {
        ENROLLED,
        STARTED,
        FINISHED,
        WITHDRAWN,
        EXCLUDED,
        ERASED;

        /** Whether nothing of theirs is counted, their order is free, and no session can start. */
        public boolean hasLeft() {
            return this == WITHDRAWN || this == EXCLUDED || this == ERASED;
        }
    }

    public boolean hasLeft() {
        return status.hasLeft();
    }

    void requirePresent() {
        if (hasLeft()) {
            throw Refusal.conflict(code + " was " + status.label() + " already.");
        }
    }

    /** An assignment, and the protocol version whose tables it refers to. */
    public record Order(int protocolVersion, Assignment assignment) {
        static Order read(ResultSet row, String version) throws SQLException {
            return new Order(row.getInt(version), new Assignment(row.getInt("group_index"), row.getInt("order_row")));
        }
    }
}

package org.stridelab.server.scheduling;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.UUID;

/** What a booking holds, or an open slot offers: a station and an experimenter for a time. */
record Seat(UUID station, String experimenter, Span span) {
    static Seat read(ResultSet row) throws SQLException {
        return new Seat(
                row.getObject("station_id", UUID.class),
                row.getString("experimenter"),
                Span.read(row, "starts_at", "ends_at"));
    }

    boolean clashesWith(Seat other) {
        return span.overlaps(other.span) && (station.equals(other.station) || experimenter.equals(other.experimenter));
    }
}

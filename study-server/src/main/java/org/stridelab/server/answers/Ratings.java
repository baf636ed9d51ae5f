package org.stridelab.server.answers;

import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.messages.Messages;
import org.stridelab.protocols.session.SicknessRating;
import org.stridelab.server.queries.GivenIds;
import org.stridelab.server.queries.Sql;

/** Reads the sickness ratings that were given in trials, each session's in the order of exposure. */
@Component
public record Ratings(Sql sql) {
    public List<SicknessRating> of(UUID session) {
        return select("sickness_rating r where r.session_id = ?", session);
    }

    public List<SicknessRating> of(UUID[] sessions) {
        return select(GivenIds.in("sickness_rating r", "r.session_id"), (Object) sessions);
    }

    private List<SicknessRating> select(String from, Object... parameters) {
        return sql.list(String.class, "select r.rating from " + from + " order by r.id", parameters).stream()
                .map(rating -> Messages.read(rating, SicknessRating.class))
                .sorted(Comparator.comparingDouble(SicknessRating::exposureS))
                .toList();
    }
}

package org.stridelab.server.participants;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.stridelab.protocols.files.TypedText;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.GivenLevels;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.queries.Sql;
import org.stridelab.server.web.Refusal;

/** What the roster has to do with groups: the levels that it gives, and the strata within which they are balanced. */
@Component
record RosterGroups(Sql sql) {
    /** Why the column of a factor cannot be private. It can follow the column's name. */
    static final String MUST_BE_EXPORTED =
            " gives the participants' groups, which are in the downloads, so it cannot be private";

    /**
     * Each participant's value in the column within which the study balances, which may be private. It is in lower case, so
     * that "Female" is "female". Nobody has one if the study names no column.
     */
    Map<UUID, String> strata(Study study, Cohort cohort) {
        String column = study.allocation().balancedWithin().orElse(null);
        if (column == null) {
            return Map.of();
        }
        return sql.map(
                UUID.class,
                row -> stratumIn(column, row.getString(2), row.getString(3)),
                """
                select p.id, p.details, c.details from participant p
                left join participant_contact c on c.participant_id = p.id where p.study_id = ? and p.cohort = ?
                """,
                study.id(),
                cohort.label());
    }

    /** An import checks this, but the factors may have changed since. A wrong group could not be mended later. */
    void requireClear(Study study, Participant participant) {
        if (study.design().groups().size() == 1) {
            return;
        }
        List<String> problems =
                GivenLevels.of(study.design(), participant.details()).problems();
        if (!problems.isEmpty()) {
            throw Refusal.conflict("The roster's row of " + participant.code() + " does not fit the design: "
                    + problems.get(0).replaceFirst("(?<!\\?)$", ".")
                    + " Remove them under Participants, and add them again.");
        }
        String query = "select details from participant_contact where participant_id = ?";
        sql.find(String.class, query, participant.id())
                .flatMap(json -> GivenLevels.of(study.design(), RosterCells.fromJson(json)).levels().keySet().stream()
                        .findFirst())
                .ifPresent(factor -> {
                    throw Refusal.conflict("The roster's column " + Wording.quote(factor) + MUST_BE_EXPORTED
                            + ". Export it under Participants.");
                });
    }

    private static String stratumIn(String column, String details, @Nullable String contact) {
        Map<String, String> cells = new HashMap<>(RosterCells.fromJson(Objects.requireNonNullElse(contact, "{}")));
        cells.putAll(RosterCells.fromJson(details));
        Optional<String> cell = RosterCells.spelling(column, cells).map(cells::get);
        return TypedText.trim(cell.orElse("")).toLowerCase(Locale.ROOT);
    }
}

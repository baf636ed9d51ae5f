package org.stridelab.server.results;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.stridelab.analysis.export.Flag;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.study.Study;
import org.stridelab.server.queries.Sql;

/** The flags that the participants' pages show. Finding them reads all results, so a cohort that can have none is spared that. */
@Component
public record ParticipantFlags(Exports exports, Sql sql) {
    /** By code. */
    public Map<String, List<Flag>> of(String study, Cohort cohort) {
        return canHaveAny(study, cohort) ? exports.forResults(study, cohort).flags() : Map.of();
    }

    public List<Flag> of(String study, Cohort cohort, String code) {
        return canHaveAny(study, cohort)
                ? exports.data(study, cohort, Optional.of(code)).flags().getOrDefault(code, List.of())
                : List.of();
    }

    private boolean canHaveAny(String study, Cohort cohort) {
        return exports.protocols(study).stream().anyMatch(Study::hasAttentionItems)
                || sql.exists(
                        "select 1 from participant p join visitor v on v.participant_id = p.id where p.study_id = ? and p.cohort = ? limit 1",
                        study,
                        cohort.label());
    }
}

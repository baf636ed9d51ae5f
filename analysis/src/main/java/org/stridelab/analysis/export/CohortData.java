package org.stridelab.analysis.export;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stridelab.analysis.measures.Measures;
import org.stridelab.protocols.recording.Chunk;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Cohort;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.protocols.study.Study;

/** Where an export gets one cohort of one study from. Events and frames are asked for one attempt at a time. */
public interface CohortData {
    /**
     * A participant of the cohort.
     *
     * @param order null until their first session starts
     * @param details the roster's other columns, without contact details
     */
    record Member(
            String code,
            String status,
            Instant enrolledAt,
            @Nullable Order order,
            String withdrawalReason,
            Map<String, String> details) {}

    /** A participant's between-subject levels, their row of the order table from 1, and the conditions that it gives. */
    record Order(Map<String, String> groupLevels, int row, List<String> conditions) {}

    /** Whose attempt it is, and under which protocol. */
    record Session(String participant, int number, int protocolVersion) {}

    /**
     * An attempt at a trial.
     *
     * @param measurable false while chunks are missing, since its events would then give wrong counts
     */
    record Attempt(
            Session session,
            Step.Trial trial,
            TrialOpening opening,
            int number,
            String status,
            boolean counted,
            boolean measurable,
            int frames) {
        public boolean areCoinsComparable() {
            return Measures.areCoinsComparable(trial.setup().settings());
        }
    }

    String study();

    Cohort cohort();

    /** The factors of every protocol version. */
    List<String> factors();

    /** Every version of the study, from the first. */
    default List<Study> protocols() {
        return List.of();
    }

    List<Member> members();

    List<Attempt> attempts();

    List<TrialEvent> events(Attempt attempt);

    /** Gives the attempt's chunks in order, without holding them all in memory. */
    void forEachChunk(Attempt attempt, Consumer<Chunk> action);
}

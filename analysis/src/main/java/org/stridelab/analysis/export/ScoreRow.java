package org.stridelab.analysis.export;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.stridelab.protocols.questionnaires.Score;
import org.stridelab.protocols.session.Occasion;

/**
 * A row of the table of scores.
 *
 * @param inputSource several are joined by +
 * @param step the form's place in its session, from 1; 0 for the scores over a condition's sickness ratings
 * @param part rows of one score and timing are the same measure only within a part
 */
public record ScoreRow(
        CohortData.Session session,
        Occasion occasion,
        String status,
        boolean counted,
        String inputSource,
        String timing,
        int step,
        String instrument,
        String score,
        OptionalDouble value,
        OptionalDouble baseline,
        Keyed keyed,
        SetUp part) {
    /**
     * How the value was worked out.
     *
     * @param key empty for the scores over sickness ratings
     * @param version the protocol version that the key is from
     * @param original the value by the key of the session's own version
     */
    public record Keyed(Optional<Score> key, int version, OptionalDouble original) {}

    /** By participant, session and step. */
    public static List<ScoreRow> of(CohortData data, AnswerSetUps setUps) {
        List<ScoreRow> rows = AnswerTimeline.of(
                        data, rating -> rating.attempt().trial().position())
                .stream()
                .flatMap(timeline -> Scorer.score(timeline, setUps).stream())
                .toList();
        Map<List<String>, UnaryOperator<SetUp>> parts = rows.stream()
                .collect(Collectors.groupingBy(
                        ScoreRow::measure,
                        Collectors.collectingAndThen(
                                Collectors.filtering(
                                        ScoreRow::counted, Collectors.mapping(ScoreRow::part, Collectors.toSet())),
                                counted -> SetUp.partsAmong(counted.stream()))));
        return rows.stream()
                .map(row ->
                        row.in(Objects.requireNonNull(parts.get(row.measure())).apply(row.part())))
                .toList();
    }

    /** Equal for the rows of one score at one timing. */
    public List<String> measure() {
        return List.of(instrument, score, timing);
    }

    /** The value less the baseline. */
    public OptionalDouble change() {
        return value.isPresent() && baseline.isPresent()
                ? OptionalDouble.of(value.getAsDouble() - baseline.getAsDouble())
                : OptionalDouble.empty();
    }

    /** Whether a later version's key has scored it. */
    public boolean isRescored() {
        return keyed.version() != session.protocolVersion();
    }

    private ScoreRow in(SetUp other) {
        return new ScoreRow(
                session,
                occasion,
                status,
                counted,
                inputSource,
                timing,
                step,
                instrument,
                score,
                value,
                baseline,
                keyed,
                other);
    }
}

package org.stridelab.analysis.export;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.questionnaires.Score;

/**
 * A row of the table of scores.
 *
 * @param part rows of one score and timing are the same measure only within a part
 */
public record ScoreRow(
        Asked asked, String score, OptionalDouble value, OptionalDouble baseline, Keyed keyed, SetUp part) {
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
                                        row -> row.asked.counted(),
                                        Collectors.mapping(ScoreRow::part, Collectors.toSet())),
                                counted -> SetUp.partsAmong(counted.stream()))));
        return rows.stream()
                .map(row ->
                        row.in(Objects.requireNonNull(parts.get(row.measure())).apply(row.part())))
                .toList();
    }

    static DataTable sheet(CohortData data) {
        return TableColumns.ofAttempts("scores", data)
                .own("score", "timing step instrument score value baseline change key_version original_value part")
                .sheet(out -> {
                    AttemptColumns prefix = new AttemptColumns(data, out);
                    for (ScoreRow row : of(data, new AnswerSetUps(data, new LapSetUps(data)))) {
                        prefix.beginRow(row.asked).text(row.score);
                        Stream.of(row.value, row.baseline, row.change()).forEach(out::fraction);
                        out.integer(row.keyed.version)
                                .fraction(row.keyed.original)
                                .text(row.part.label())
                                .endRow();
                    }
                });
    }

    /** Equal for the rows of one score at one timing. */
    public List<String> measure() {
        return List.of(asked.instrument(), score, asked.timing());
    }

    /** The value less the baseline. */
    public OptionalDouble change() {
        return value.isPresent() && baseline.isPresent()
                ? OptionalDouble.of(value.getAsDouble() - baseline.getAsDouble())
                : OptionalDouble.empty();
    }

    /** Whether a later version's key has scored it. */
    public boolean isRescored() {
        return keyed.version() != asked.session().protocolVersion();
    }

    private ScoreRow in(SetUp other) {
        return new ScoreRow(asked, score, value, baseline, keyed, other);
    }
}

package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a station must know of a session's past to go on with it.
 *
 * @param repeats the trial steps that are to be run again first
 * @param skipped the steps ahead that the experimenter has struck out
 * @param answers by item, those that the first unfinished step has had
 * @param lapsS by step, how long the attempts took that finished laps by time
 * @param exposureS the time in all of the session's trials
 * @param ratedAtS that time at the last sickness rating
 * @param staircaseAnswers by step, the answers that have moved staircases
 * @param restedS how long ago the first unfinished step began, if it is a break that has
 */
public record Resumption(
        List<Integer> repeats,
        List<Integer> skipped,
        Map<String, String> answers,
        Map<Integer, Double> lapsS,
        double exposureS,
        double ratedAtS,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<Integer, Boolean> staircaseAnswers,
        @Nullable Double restedS) {
    public static final Resumption NONE =
            new Resumption(List.of(), List.of(), Map.of(), Map.of(), 0, 0, Map.of(), null);

    public Resumption {
        repeats = List.copyOf(repeats);
        skipped = List.copyOf(skipped);
        answers = Map.copyOf(answers);
        lapsS = Map.copyOf(lapsS);
        staircaseAnswers = Map.copyOf(staircaseAnswers);
    }
}

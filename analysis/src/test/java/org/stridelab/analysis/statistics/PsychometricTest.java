package org.stridelab.analysis.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stridelab.analysis.statistics.Psychometric.Answer;
import org.stridelab.analysis.statistics.Psychometric.Curve;
import org.stridelab.analysis.statistics.Psychometric.Threshold;

class PsychometricTest {
    /** Such as "1:0001 2:0111". */
    private static Psychometric fit(String levels) {
        return Psychometric.of(Stream.of(levels.split(" "))
                .map(level -> level.split(":"))
                .flatMap(level ->
                        level[1].chars().mapToObj(answer -> new Answer(Double.parseDouble(level[0]), answer == '1')))
                .toList());
    }

    /** With two stimuli, the curve goes through both shares. */
    @ParameterizedTest
    @CsvSource({"1, 3", "-0.002, -0.001", "1000000, 1000001", "5, -5"})
    void aQuarterAndThreeQuartersAreTheThresholdsAtAnyScale(double quarter, double threeQuarters) {
        Psychometric fit = fit(quarter + ":0001 " + threeQuarters + ":01110111");
        Curve curve = fit.curve().orElseThrow();
        double apart = threeQuarters - quarter;
        assertThat(curve.at(Threshold.LOWER)).isCloseTo(quarter, within(1e-9));
        assertThat(curve.at(Threshold.PSE)).isCloseTo(quarter + apart / 2, within(1e-9));
        assertThat(curve.at(Threshold.UPPER)).isCloseTo(threeQuarters, within(1e-9));
        assertThat(curve.slope() * apart).isCloseTo(2 * Math.log(3), within(1e-9));
        assertThat(fit.outside()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "1:00 2:11, separated",
        "1:00 2:01 3:11, separated",
        "1:11 2:01 3:0, separated",
        "1:11 2:1, every answer is 1",
        "1:0101, only one stimulus",
        "1:01 2:01, do not change",
        "1:0 2:1 3:0, do not change"
    })
    void whereNoFitExistsItSaysWhy(String levels, String why) {
        assertThat(fit(levels).curve()).isEmpty();
        assertThat(fit(levels).whyNone()).contains(why);
    }

    @Test
    void aPointBeyondTheTestedStimuliIsFlagged() {
        assertThat(fit("1:001 2:0011 3:01111").outside()).containsExactly(Threshold.LOWER);
    }

    /** At the maximum, the residuals sum to 0, also when weighted by the stimulus. */
    @Test
    void steepAndLopsidedAnswersStillReachTheMaximum() {
        Random random = new Random(1);
        int fitted = 0;
        for (int run = 0; run < 300; run++) {
            double slope = Math.exp(6 * random.nextDouble());
            List<Answer> answers = new ArrayList<>(List.of(new Answer(-1000, false)));
            for (int trial = 0; trial < 60; trial++) {
                double stimulus = random.nextGaussian();
                answers.add(new Answer(stimulus, random.nextDouble() < new Curve(0.8, slope).chanceAt(stimulus)));
            }
            Curve curve = Psychometric.of(answers).curve().orElse(null);
            if (curve != null) {
                fitted++;
                ToDoubleFunction<Answer> residual =
                        answer -> (answer.isOne() ? 1 : 0) - curve.chanceAt(answer.stimulus());
                assertThat(answers.stream().mapToDouble(residual).sum()).isCloseTo(0, within(1e-7));
                assertThat(answers.stream()
                                .mapToDouble(answer -> residual.applyAsDouble(answer) * answer.stimulus())
                                .sum())
                        .isCloseTo(0, within(1e-7));
            }
        }
        assertThat(fitted).isGreaterThan(100);
    }
}

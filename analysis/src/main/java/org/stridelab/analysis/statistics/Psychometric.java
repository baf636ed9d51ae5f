package org.stridelab.analysis.statistics;

import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stridelab.protocols.files.Labelled;

/**
 * The answers to a question with two answers, and the curve logit P(1) = a + b × stimulus that fits them best.
 *
 * @param levels the stimuli that were tested, from the lowest
 * @param whyNone a clause; empty where there is a curve
 */
public record Psychometric(List<Level> levels, Optional<Curve> curve, String whyNone) {
    public record Answer(double stimulus, boolean isOne) {}

    public record Level(double stimulus, int answers, int ones) {}

    /** {@code slope} is in log odds per unit of the stimulus. */
    public record Curve(double pse, double slope) {
        public double at(Threshold threshold) {
            return pse + threshold.logOdds / slope;
        }

        public double chanceAt(double stimulus) {
            return logistic(slope * (stimulus - pse));
        }
    }

    /** The points of a curve that papers report. */
    public enum Threshold implements Labelled {
        LOWER(25),
        PSE(50),
        UPPER(75);

        private final int percent;
        private final double logOdds;

        Threshold(int percent) {
            this.percent = percent;
            logOdds = StrictMath.log(percent / (100.0 - percent));
        }

        public int percent() {
            return percent;
        }
    }

    private static final int MAX_STEPS = 200;
    private static final double SETTLED = 1e-12;

    /** In log odds over the whole tested range. */
    private static final double FLAT = 1e-9;

    /** By maximum likelihood, with no rate of guesses or lapses. */
    public static Psychometric of(Collection<Answer> answers) {
        // Adding 0 makes one level of -0 and 0.
        List<Level> levels = answers.stream()
                .collect(Collectors.groupingBy(answer -> answer.stimulus() + 0.0, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(level -> new Level(level.getKey(), level.getValue().size(), (int)
                        level.getValue().stream().filter(Answer::isOne).count()))
                .toList();
        String objection = objectionTo(levels);
        Optional<Curve> curve = objection.isEmpty() ? fit(levels) : Optional.empty();
        return new Psychometric(
                levels,
                curve,
                objection.isEmpty() && curve.isEmpty() ? "the answers do not change with the stimulus" : objection);
    }

    public int answers() {
        return levels.stream().mapToInt(Level::answers).sum();
    }

    /** The thresholds that lie beyond the tested stimuli, where the curve is a guess. */
    public List<Threshold> outside() {
        return curve.stream()
                .flatMap(fitted -> Stream.of(Threshold.values()).filter(point -> !wasTested(fitted.at(point))))
                .toList();
    }

    private boolean wasTested(double stimulus) {
        double low = levels.get(0).stimulus();
        double high = levels.get(levels.size() - 1).stimulus();
        double rounding = FLAT * (high - low);
        return stimulus >= low - rounding && stimulus <= high + rounding;
    }

    /** Unless the 0s and the 1s overlap, a steeper curve always fits better. */
    private static String objectionTo(List<Level> levels) {
        DoubleSummaryStatistics ones = stimuli(levels, level -> level.ones() > 0);
        DoubleSummaryStatistics zeros = stimuli(levels, level -> level.ones() < level.answers());
        if (levels.isEmpty()) {
            return "there are no answers";
        }
        if (ones.getCount() == 0 || zeros.getCount() == 0) {
            return "every answer is " + (ones.getCount() == 0 ? 0 : 1);
        }
        if (levels.size() == 1) {
            return "only one stimulus was tested";
        }
        return zeros.getMax() <= ones.getMin() || ones.getMax() <= zeros.getMin()
                ? "the answers are separated: the stimuli of the 0s and the 1s do not overlap, or only touch"
                : "";
    }

    private static DoubleSummaryStatistics stimuli(List<Level> levels, Predicate<Level> which) {
        return levels.stream().filter(which).mapToDouble(Level::stimulus).summaryStatistics();
    }

    /** Newton's method, on stimuli scaled to a range of 1, so that their unit and their size do not matter. */
    private static Optional<Curve> fit(List<Level> given) {
        double middle = given.get(given.size() / 2).stimulus();
        double range = given.get(given.size() - 1).stimulus() - given.get(0).stimulus();
        List<Level> levels = given.stream()
                .map(level -> new Level((level.stimulus() - middle) / range, level.answers(), level.ones()))
                .toList();
        double a = 0;
        double b = 0;
        for (int count = 0; count < MAX_STEPS; count++) {
            double[] step = newtonStep(levels, a, b);
            double least = logLikelihood(levels, a, b) * (1 + SETTLED);
            // A whole step can overshoot where the answers are nearly separated.
            double share = 1;
            while (share > SETTLED && !(logLikelihood(levels, a + share * step[0], b + share * step[1]) >= least)) {
                share /= 2;
            }
            if (share <= SETTLED) {
                break;
            }
            a += share * step[0];
            b += share * step[1];
            if (Math.abs(step[0]) + Math.abs(step[1]) < SETTLED * (1 + Math.abs(a) + Math.abs(b))) {
                break;
            }
        }
        return Math.abs(b) < FLAT ? Optional.empty() : Optional.of(new Curve(middle - range * a / b, b / range));
    }

    /** Worked out about the weighted mean of the stimuli, where the two parameters are independent. */
    private static double[] newtonStep(List<Level> levels, double a, double b) {
        ToDoubleFunction<Level> weight =
                level -> level.answers() * logistic(a + b * level.stimulus()) * logistic(-a - b * level.stimulus());
        ToDoubleFunction<Level> residual = level -> level.ones() - level.answers() * logistic(a + b * level.stimulus());
        double weights = sum(levels, weight);
        double mean = sum(levels, level -> weight.applyAsDouble(level) * level.stimulus()) / weights;
        double inB = sum(levels, level -> residual.applyAsDouble(level) * (level.stimulus() - mean))
                / sum(levels, level -> weight.applyAsDouble(level) * Math.pow(level.stimulus() - mean, 2));
        return new double[] {sum(levels, residual) / weights - mean * inB, inB};
    }

    private static double logLikelihood(List<Level> levels, double a, double b) {
        return sum(levels, level -> {
            double logOdds = a + b * level.stimulus();
            return level.ones() * logChance(logOdds) + (level.answers() - level.ones()) * logChance(-logOdds);
        });
    }

    private static double sum(List<Level> levels, ToDoubleFunction<Level> term) {
        return levels.stream().mapToDouble(term).sum();
    }

    private static double logistic(double logOdds) {
        return 1 / (1 + StrictMath.exp(-logOdds));
    }

    private static double logChance(double logOdds) {
        return Math.min(logOdds, 0) - StrictMath.log1p(StrictMath.exp(-Math.abs(logOdds)));
    }
}

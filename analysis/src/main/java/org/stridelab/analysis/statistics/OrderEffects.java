package org.stridelab.analysis.statistics;

import java.util.List;
import java.util.Optional;

/**
 * Whether a value depends on the position of its condition in the participant's order: the period effect of a crossover
 * trial, from the linear model of participant, condition and position.
 *
 * @param test absent where the data cannot tell
 * @param confounded whether each condition always came at the same position
 * @param sentences the result in words, or why there is none
 */
public record OrderEffects(Optional<Result> test, boolean confounded, List<String> sentences) {
    static final int MAX_POSITIONS = 500;

    /**
     * The F test of position as a factor.
     *
     * @param slope the change from one position to the next, from the same model with position as a number
     */
    public record Result(int participants, int df1, int df2, double f, double p, double slope) {}

    /** A condition is a combination of the observations' levels. Rows that share it and a position are averaged. */
    public static OrderEffects of(List<Observation> observations) {
        PositionModel model = new PositionModel(observations);
        if (model.participants() == 0) {
            return untested("no participant has values from more than one position");
        }
        if (model.positions() > MAX_POSITIONS || model.conditions() > Analysis.MAX_CELLS) {
            return untested("there are more than " + MAX_POSITIONS + " positions or conditions");
        }
        PositionModel.Fit fit = model.fit();
        if (model.participants() > 1 && fit.df1() == 0) {
            String why =
                    "each condition always came at the same position, so that its effect and that of the order cannot be told apart";
            return new OrderEffects(Optional.empty(), true, untested(why).sentences());
        }
        if (model.participants() == 1 || fit.df2() == 0) {
            return untested("there are too few participants");
        }
        if (fit.ssError() == 0) {
            return untested("there is no error variance");
        }
        double f = fit.ss() / fit.df1() / (fit.ssError() / fit.df2());
        Result result = new Result(
                model.participants(), fit.df1(), fit.df2(), f, Samples.upperF(f, fit.df1(), fit.df2()), fit.slope());
        return new OrderEffects(Optional.of(result), false, describe(result));
    }

    /** Whether the position mattered, at .05. */
    public boolean found() {
        return test.filter(result -> result.p() < Apa.ALPHA).isPresent();
    }

    /** The sentences, and after a significant effect its size. The unit is as it follows a number. */
    public List<String> inWords(String unit) {
        if (!found()) {
            return sentences;
        }
        double slope = test.orElseThrow().slope();
        return List.of(
                sentences.get(0),
                "On average, values " + (slope < 0 ? "fell" : "rose") + " by " + Apa.number(Math.abs(slope)) + unit
                        + " from one position to the next.");
    }

    private static List<String> describe(Result result) {
        String test = Apa.f(result.df1(), result.df2(), result.f(), result.p()) + " (linear model, n = "
                + result.participants() + ").";
        String lead = "With participant and condition taken into account, position in the order had ";
        return List.of(lead + (result.p() < Apa.ALPHA ? "a" : "no") + " significant effect, " + test);
    }

    private static OrderEffects untested(String reason) {
        return new OrderEffects(
                Optional.empty(), false, List.of("Order effects cannot be checked, because " + reason + "."));
    }
}

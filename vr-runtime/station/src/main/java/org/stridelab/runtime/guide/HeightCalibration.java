package org.stridelab.runtime.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Card;

/** Finds the participant's standing eye height: it is measured where the floor is known, and else it sets the floor. */
record HeightCalibration(Dialogue dialogue, FrameLoop loop, Display display) {
    private static final int SAMPLES = 100;
    private static final double LOWEST_LIKELY_M = 1.0;
    private static final double HIGHEST_LIKELY_M = 2.15;
    /** From the eyes to the top of an adult's head. */
    private static final double FOREHEAD_M = 0.11;

    /** NaN if the session ended first. */
    double run(BooleanSupplier leave) throws InterruptedException {
        while (true) {
            // The floor may become known only as the headset is put on, or be lost with its runtime.
            boolean known = display.knowsFloor();
            BooleanSupplier outdated = () -> display.knowsFloor() != known || leave.getAsBoolean();
            double eyeHeightM = known ? measure(outdated) : ask(outdated);
            if (!Double.isNaN(eyeHeightM)) {
                loop.send(() -> display.setEyeHeight(eyeHeightM));
                return eyeHeightM;
            }
            if (leave.getAsBoolean() || dialogue.isAskedToStop()) {
                return Double.NaN;
            }
        }
    }

    private double measure(BooleanSupplier leave) throws InterruptedException {
        Cards cards = dialogue.cards();
        Optional<Answer> answer =
                dialogue.ask(leave, cards.height("the height calibration", "height.text", Answer.STOP, Answer.MEASURE));
        double heightM = Double.NaN;
        while (answer.isPresent() && answer.get() != Answer.CONTINUE) {
            heightM = median(leave);
            boolean likely = heightM >= LOWEST_LIKELY_M && heightM <= HIGHEST_LIKELY_M;
            answer = dialogue.ask(
                    leave,
                    cards.height(
                                    likely ? "their eye height" : "an unlikely eye height: check the floor",
                                    likely ? "height.result" : "height.unlikely",
                                    Answer.STOP,
                                    Answer.AGAIN,
                                    Answer.CONTINUE)
                            .withFigure(cards.centimetres(heightM)));
        }
        return answer.isPresent() ? heightM : Double.NaN;
    }

    /** Over a second of tracking, after another in which to straighten up from pressing the button. */
    private double median(BooleanSupplier leave) throws InterruptedException {
        List<Double> heightsM = new ArrayList<>();
        Card card = dialogue.cards().height("the measuring of their height", "height.measuring", Answer.STOP);
        dialogue.ask(
                () -> {
                    double heightM = loop.headHeightM();
                    if (!Double.isNaN(heightM)) {
                        heightsM.add(heightM);
                    }
                    return heightsM.size() >= 2 * SAMPLES || leave.getAsBoolean();
                },
                card);
        return heightsM.stream()
                .skip(SAMPLES)
                .sorted()
                .skip(SAMPLES / 2)
                .findFirst()
                .orElse(Double.NaN);
    }

    private double ask(BooleanSupplier leave) throws InterruptedException {
        Cards cards = dialogue.cards();
        int tallCm = 170;
        while (true) {
            Optional<Answer> answer = dialogue.ask(
                    leave,
                    cards.height(
                                    "the question of their height",
                                    "height.ask",
                                    Answer.STOP,
                                    Answer.SHORTER,
                                    Answer.TALLER,
                                    Answer.CONTINUE)
                            .withFigure(cards.centimetres(tallCm / 100.0)));
            if (answer.isEmpty()) {
                return Double.NaN;
            }
            if (answer.get() == Answer.CONTINUE) {
                return tallCm / 100.0 - FOREHEAD_M;
            }
            tallCm = Math.max(100, Math.min(230, tallCm + (answer.get() == Answer.TALLER ? 2 : -2)));
        }
    }
}

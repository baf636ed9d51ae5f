package org.stridelab.launcher;

import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.stridelab.protocols.questionnaires.Item;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.session.TrialOpening;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.session.Presenter;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.server.Api;

/** Pushes the stick and answers at random, with a shaking head so that no two frames are alike. */
record Sprinter(Random chance, BooleanSupplier mustWait) implements Presenter {
    /** Two laps of under 3 s, each with a questionnaire. */
    static final String STUDY = """
            'course': {'format': 1, 'name': 'dash', 'road': [{'type': 'straight', 'lengthM': 20}], 'startAlongM': 1,
                       'banners': [{'alongM': 2}, {'alongM': 12}], 'coins': [{'alongM': 6}]},
            'settings': {'technique': 'continuous', 'continuous.speedMps': 5, 'trial.timeLimitS': 10, 'sickness.everyS': 3},
            'procedure': {'before': [{'type': 'instructions', 'text': 'Go'}],
                          'eachCondition': [{'type': 'trial'}, {'type': 'questionnaire', 'questionnaire': 'parkour'}]},
            """ + Api.conditions(2);

    @Override
    public String inputSource() {
        return TrialOpening.SIMULATED;
    }

    @Override
    public Map<String, String> facts() {
        return Map.of();
    }

    @Override
    public void showInstructions(Step.Instructions instructions, BooleanSupplier leave) {}

    @Override
    public void rest(Step.Break pause, BooleanSupplier leave) {}

    @Override
    public void ask(
            Questionnaire questionnaire,
            Map<String, String> given,
            BiConsumer<String, String> save,
            BooleanSupplier leave)
            throws InterruptedException {
        for (Item item : questionnaire.items()) {
            if (!given.containsKey(item.id())) {
                save.accept(
                        item.id(),
                        item.options().get(chance.nextInt(item.options().size())));
                dawdle();
            }
        }
    }

    @Override
    public void runTrial(Step.Trial step, LiveTrial trial) throws InterruptedException {
        InputSample sample = new InputSample();
        for (int tick = 0; !trial.isOver(); tick++) {
            sample.setPose(Device.HEAD, new Vector3d(0, 1.6 + chance.nextDouble() / 200, 0), new Quaterniond());
            sample.setPose(Device.LEFT_HAND, new Vector3d(-0.2, 1, chance.nextDouble() / 200), new Quaterniond());
            sample.setAxis(Channel.LEFT_STICK_Y, 1);
            trial.offer(Math.round(Ticks.seconds(tick) * 1e9), sample);
            if (trial.isRatingDue()) {
                trial.rate(chance.nextInt(10));
            }
            if (tick % 18 == 17) {
                dawdle();
            }
        }
    }

    /** Gives the journal and the uploader a turn, so that faults meet a session at all of its moments. */
    private void dawdle() throws InterruptedException {
        Thread.sleep(40);
        for (int millis = 40; mustWait.getAsBoolean(); millis = Math.min(1000, 2 * millis)) {
            Thread.sleep(millis);
        }
    }
}

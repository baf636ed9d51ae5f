package org.stridelab.runtime.simulated;

import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.questionnaires.Questionnaire;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.session.PairedPresenter;
import org.stridelab.runtime.trial.LiveTrial;
import org.stridelab.runtime.trial.Plugins;

/**
 * A paired station's presenter with no display, whose participants are simulated. It lets an experimenter rehearse a
 * session from the console, and leaves the steps in the browser to them.
 */
public final class SimulatedPresenter implements PairedPresenter {
    /** Between two trials, as a person takes to press Start. */
    private static final double GETTING_READY_S = 3;

    private final long seed;
    private final Plugins installed;
    private volatile double speed;
    private volatile SimulatedParticipant person;
    private volatile String showing = "the wait for the server";

    /** {@code speed} is a multiple of real time. Who a participant is follows from the seed and their code. */
    public SimulatedPresenter(long seed, double speed, Plugins installed) {
        this.seed = seed;
        this.speed = speed;
        this.installed = installed;
        person = new SimulatedParticipant(seed, speed, installed);
    }

    /** Holds from the next tick of a trial that is running, whose results stay the same. */
    public void changeSpeed(double speed) {
        person.changeSpeed(speed);
        this.speed = speed;
    }

    @Override
    public String inputSource() {
        return person.inputSource();
    }

    @Override
    public Map<String, String> facts() {
        return person.facts();
    }

    @Override
    public Plugins installed() {
        return installed;
    }

    @Override
    public Optional<String> trouble() {
        return Optional.empty();
    }

    @Override
    public String showing() {
        return showing;
    }

    @Override
    public void showPairingCode(String code) {
        showing = "the pairing code";
    }

    @Override
    public void showWaitingRoom() {
        showing = "the waiting room";
    }

    @Override
    public void welcome(SessionPlan plan, BooleanSupplier leave) {
        person = new SimulatedParticipant(Seeds.derive(seed, plan.participant()), speed, installed);
        person.welcome(plan, leave);
    }

    @Override
    public void showInstructions(Step.Instructions instructions, BooleanSupplier leave) throws InterruptedException {
        showing = "the instructions";
        person.showInstructions(instructions, leave);
    }

    @Override
    public void rest(Step.Break pause, BooleanSupplier leave) throws InterruptedException {
        showing = "the break";
        person.rest(pause, leave);
    }

    @Override
    public void ask(
            Questionnaire questionnaire,
            Map<String, String> given,
            BiConsumer<String, String> save,
            BooleanSupplier leave)
            throws InterruptedException {
        showing = "the questions of " + questionnaire.id();
        person.ask(questionnaire, given, save, leave);
    }

    @Override
    public void awaitBrowser(BooleanSupplier leave) throws InterruptedException {
        showing = "the request to turn to the tablet";
        PairedPresenter.super.awaitBrowser(leave);
    }

    @Override
    public void brief(Step.Trial step, World world, BooleanSupplier leave) throws InterruptedException {
        showing = "the Start button";
        person.pass(GETTING_READY_S, leave);
    }

    @Override
    public void runTrial(Step.Trial step, LiveTrial trial) throws InterruptedException {
        showing = "the course";
        person.runTrial(step, trial);
    }
}

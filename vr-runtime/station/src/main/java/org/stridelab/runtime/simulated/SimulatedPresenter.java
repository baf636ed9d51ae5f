package org.stridelab.runtime.simulated;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.protocols.session.SessionPlan;
import org.stridelab.protocols.session.Step;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.session.PairedPresenter;
import org.stridelab.runtime.trial.Plugins;

/**
 * A paired station's presenter with no display, whose participants are simulated. It lets an experimenter rehearse a
 * session from the console, and leaves the steps in the browser to them.
 */
public final class SimulatedPresenter extends SimulatedParticipant implements PairedPresenter {
    /** Between two trials, as a person takes to press Start. */
    private static final double GETTING_READY_S = 3;

    private final long seed;

    /** {@code speed} is a multiple of real time. Who a participant is follows from the seed and their code. */
    public SimulatedPresenter(long seed, double speed, Plugins installed) {
        super(seed, speed, installed);
        this.seed = seed;
    }

    @Override
    public Optional<String> trouble() {
        return Optional.empty();
    }

    @Override
    public void showPairingCode(String code) {
        show("the pairing code");
    }

    @Override
    public void showWaitingRoom() {
        show("the waiting room");
    }

    @Override
    public void welcome(SessionPlan plan, BooleanSupplier leave) {
        become(Seeds.derive(seed, plan.participant()));
        super.welcome(plan, leave);
    }

    @Override
    public void awaitBrowser(BooleanSupplier leave) throws InterruptedException {
        show("the request to turn to the tablet");
        PairedPresenter.super.awaitBrowser(leave);
    }

    @Override
    public void brief(Step.Trial step, World world, BooleanSupplier leave) throws InterruptedException {
        show("the Start button");
        pass(GETTING_READY_S, leave);
    }
}

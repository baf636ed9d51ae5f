package org.stridelab.runtime.simulated;

import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.locomotion.TravelView;
import org.stridelab.runtime.trial.TrialView;

/** Sits still on the cart, and steers it with a stick. */
final class Driving implements TechniqueBehaviour {
    /** Further off course than this, they slow down to get round. */
    private static final double ASTRAY_RAD = 0.5;

    private final TrialView view;
    private final TravelView travel;
    private final Navigator navigator;
    private final boolean cruises;
    private final Channel wheel;

    Driving(TrialView view, TravelView travel, Navigator navigator) {
        this.view = view;
        this.travel = travel;
        this.navigator = navigator;
        cruises = view.settings().choice("cart.mode").equals("cruise");
        wheel = view.settings().flag("cart.strafe") ? Channel.RIGHT_STICK_X : Channel.LEFT_STICK_X;
    }

    @Override
    public void act(boolean running, double dt, InputSample sample) {
        double errorRad = running ? Math.IEEEremainder(navigator.wantedYaw() - travel.headingYaw(), 2 * Math.PI) : 0;
        boolean forward = running && Math.abs(errorRad) < ASTRAY_RAD;
        sample.setAxis(wheel, -6 * errorRad);
        sample.setAxis(Channel.RIGHT_TRIGGER, forward ? 1 : 0);
        // Steering alone moves a leaning head a little, and that is not to be braked.
        sample.setAxis(
                Channel.LEFT_TRIGGER, cruises && !forward && view.body().speedMps() > (running ? 1 : 0.1) ? 1 : 0);
    }

    @Override
    public boolean steersByTurning() {
        return false;
    }
}

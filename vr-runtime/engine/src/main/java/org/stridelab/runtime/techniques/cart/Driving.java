package org.stridelab.runtime.techniques.cart;

import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.TechniqueBehaviour;
import org.stridelab.runtime.input.InputSample;

/** Sits still on the cart, and steers it with a stick. */
record Driving(Cart cart, Cart.Options options, Person person) implements TechniqueBehaviour {
    /** Further off course than this, they slow down to get round. */
    private static final double ASTRAY_RAD = 0.5;

    @Override
    public void act(boolean running, double dt, InputSample sample) {
        double wantedYaw = running ? person.task().wantedYaw() : Double.NaN;
        double errorRad = Double.isNaN(wantedYaw)
                ? 0
                : Math.IEEEremainder(wantedYaw - cart.headingYaw(person.body()), 2 * Math.PI);
        boolean forward = running && Math.abs(errorRad) < ASTRAY_RAD;
        sample.setAxis(options.strafe() ? Channel.RIGHT_STICK_X : Channel.LEFT_STICK_X, -6 * errorRad);
        sample.setAxis(Channel.RIGHT_TRIGGER, forward ? 1 : 0);

        sample.setAxis(
                Channel.LEFT_TRIGGER,
                options.mode() == Cart.Mode.CRUISE && !forward && cart.speedMps() > (running ? 1 : 0) ? 1 : 0);
    }

    @Override
    public boolean steersByTurning() {
        return false;
    }

    @Override
    public double brakingMps2() {
        return options.mode() == Cart.Mode.CRUISE ? options.cruiseAccelMps2() : Double.POSITIVE_INFINITY;
    }

    @Override
    public boolean travelsAside() {
        return true;
    }

    @Override
    public double sickening() {
        return 1;
    }
}

package org.stridelab.runtime.behaviour;

import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** Swings the arms: with the triggers held, or without them and with the feet stepping too. */
public record Jogging(boolean steps, double brakingMps2) implements TechniqueBehaviour {
    @Override
    public void act(boolean running, double dt, InputSample sample) {
        for (Device hand : Device.HANDS) {
            sample.setAxis(hand.trigger(), running && !steps ? 1 : 0);
        }
    }

    @Override
    public boolean swingsArms() {
        return true;
    }

    @Override
    public double bobM() {
        return steps ? 0.03 : TechniqueBehaviour.super.bobM();
    }
}

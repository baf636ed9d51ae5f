package org.stridelab.runtime.body;

import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.MovableBody;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;

/** Owns the body's vertical speed. */
final class Gravity implements Technique {
    private static final double TERMINAL_MPS = 90;

    private final double gravityMps2;
    private double upwardMps;
    private boolean suspended;

    Gravity(double gravityMps2) {
        this.gravityMps2 = gravityMps2;
    }

    boolean isSuspended() {
        return suspended;
    }

    /** While it is suspended nothing falls, and afterwards the fall starts from rest. */
    void suspend(boolean wanted) {
        suspended = wanted;
    }

    void launch(double speedMps) {
        upwardMps = speedMps;
    }

    @Override
    public void step(Tick tick) {
        BodyView body = tick.body();
        if (suspended || (upwardMps <= 0 && body.isGrounded())) {
            upwardMps = 0;
            return;
        }
        tick.apply(this::fall);
    }

    @Override
    public void halt() {
        upwardMps = 0;
    }

    @Override
    public int priority() {
        return 10;
    }

    private void fall(MovableBody body) {
        double before = upwardMps;
        upwardMps = Math.max(-TERMINAL_MPS, upwardMps - gravityMps2 * Ticks.SECONDS_EACH);
        // The mean of the two speeds gives the true parabola at any tick length.
        body.move(0, (before + upwardMps) / 2 * Ticks.SECONDS_EACH, 0);
        if (body.hitCeiling()) {
            upwardMps = Math.min(0, upwardMps);
        }
    }
}

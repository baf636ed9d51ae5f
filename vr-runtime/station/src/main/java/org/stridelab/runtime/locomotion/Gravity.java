package org.stridelab.runtime.locomotion;

import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.InputFrame;

/** Owns the body's vertical speed. */
final class Gravity implements LocomotionProvider {
    private static final double TERMINAL_MPS = 90;

    private final double gravityMps2;
    private double upwardMps;
    private boolean suspended;

    Gravity(Settings settings) {
        gravityMps2 = settings.number("body.gravityMps2");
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
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        if (suspended || (upwardMps <= 0 && body.constraint().isGrounded())) {
            upwardMps = 0;
            mediator.tryEnd(this);
            return;
        }
        mediator.tryStart(this);
        mediator.tryQueue(this, this::fall);
    }

    @Override
    public void rearm() {}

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
        if (body.constraint().hitCeiling()) {
            upwardMps = Math.min(0, upwardMps);
        }
    }
}

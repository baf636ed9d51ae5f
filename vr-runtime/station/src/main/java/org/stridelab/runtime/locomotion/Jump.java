package org.stridelab.runtime.locomotion;

import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.PressDetector;

/** A jumps, whatever the technique. Gravity does the moving. */
final class Jump implements LocomotionProvider {
    private final Gravity gravity;
    private final PressDetector button = new PressDetector(Channel.BUTTON_A);
    private final double speedMps;
    private final int cooldownTicks;
    private final boolean requireGround;
    private int waitTicks;
    private boolean jumped;

    Jump(Settings settings, Gravity gravity) {
        this.gravity = gravity;
        speedMps = settings.number("jump.speedMps");
        cooldownTicks = Ticks.in(settings.number("jump.cooldownS"));
        requireGround = settings.flag("jump.requireGround");
    }

    /** Whether the body took off since this was last asked. */
    boolean takeJump() {
        boolean taken = jumped;
        jumped = false;
        return taken;
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        waitTicks = Math.max(0, waitTicks - 1);
        if (button.pressed(input)
                && speedMps > 0
                && !gravity.isSuspended()
                && waitTicks == 0
                && (body.constraint().isGrounded() || !requireGround)) {
            gravity.launch(speedMps);
            waitTicks = cooldownTicks;
            jumped = true;
            mediator.tryStart(this);
        } else if (body.constraint().isGrounded() || gravity.isSuspended()) {
            mediator.tryEnd(this);
        }
    }

    @Override
    public void rearm() {
        button.rearm();
    }

    @Override
    public void halt() {
        waitTicks = 0;
        rearm();
    }
}

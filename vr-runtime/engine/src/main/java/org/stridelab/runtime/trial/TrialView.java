package org.stridelab.runtime.trial;

import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.body.Locomotion;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.locomotion.BodyView;

/**
 * A running trial, for those who only look.
 *
 * @param gamepad null where the hands are tracked
 */
public record TrialView(
        Settings settings,
        World world,
        Locomotion locomotion,
        Phases phases,
        @Nullable GamepadHands gamepad) {
    public BodyView body() {
        return locomotion.body();
    }
}

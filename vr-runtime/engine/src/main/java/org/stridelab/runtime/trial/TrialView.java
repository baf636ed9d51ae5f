package org.stridelab.runtime.trial;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.settings.Handling;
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
    /** Whether the technique and the tasks beside it need a trigger and a grip that are two controls. */
    public boolean needsTriggerAndGrip() {
        Stream<Handling.Use> ofTasks = phases.all()
                .filter(one -> one.descriptor().handling().travel())
                .flatMap(one -> one.descriptor().handling().usesWith(one.phase().settings()));
        return Stream.concat(locomotion.descriptor().handling().usesWith(settings), ofTasks)
                        .map(Handling.Use::control)
                        .distinct()
                        .count()
                > 1;
    }

    public BodyView body() {
        return locomotion.body();
    }
}

package org.stridelab.runtime.builtin;

import java.util.List;
import org.stridelab.protocols.settings.BuiltIns;

/** The one place that names Stridelab's own techniques and tasks. The first of each is the default. */
public final class BuiltIn implements BuiltIns {
    @Override
    public List<String> descriptors() {
        return List.of(
                "/org/stridelab/runtime/techniques/armswing/arm-swing.json",
                "/org/stridelab/runtime/techniques/continuous/continuous.json",
                "/org/stridelab/runtime/techniques/cart/cart.json",
                "/org/stridelab/runtime/techniques/teleport/teleport.json",
                "/org/stridelab/runtime/techniques/grab/grab-move.json",
                "/org/stridelab/runtime/techniques/grab/two-handed-grab.json",
                "aids.json",
                "hands-and-legs.json",
                "common.json",
                "/org/stridelab/runtime/tasks/parkour/lap.json",
                "/org/stridelab/runtime/tasks/reach/reach.json");
    }
}

package org.stridelab.runtime.tasks.reach;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.TimedPath;

/**
 * A target as it was drawn.
 *
 * @param via the corners of the line to it
 * @param place on the ground; for one in the air, where the head must go
 * @param faceYaw the heading to take there; NaN for any
 * @param lookAt the solid to watch on the way
 * @param drawn what the event that shows it records
 */
record Target(
        int number,
        String name,
        int colour,
        Kind kind,
        List<Vector3dc> via,
        Vector3dc place,
        double faceYaw,
        Rules rules,
        OpenWorld.@Nullable Solid lookAt,
        Map<String, Double> drawn,
        boolean isLast) {
    enum Kind {
        ON_GROUND,
        IN_AIR,
        /** Only a heading, to be taken wherever they stand. */
        TURN
    }

    /** The settings that an entry of the list can have in place of the phase's. */
    record Rules(double radiusM, double dwellS, boolean still, String line, String lookAt) {
        static Rules of(Settings phase, Settings entry) {
            return phase.with(new Settings(entry.values().entrySet().stream()
                            .collect(Collectors.toMap(field -> "reach." + field.getKey(), Map.Entry::getValue))))
                    .as("reach", Rules.class);
        }

        boolean showsLine() {
            return line.equals("shown");
        }
    }

    /** The middle of the solid to watch, at a time of the trial. */
    static Vector3d middleOf(OpenWorld.Solid solid, double timeS, Vector3d middle) {
        TimedPath.Stop now = solid.path().at(timeS);
        return middle.set(now.x(), now.y() + solid.volume().heightM() / 2, now.z());
    }
}

package org.stridelab.runtime.techniques.teleport;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.Contact;
import org.stridelab.runtime.locomotion.Tick;

/** The arc, or the straight line, from a hand to where it meets the world. */
final class TeleportPointer {
    private static final double BELOW_FLOOR_M = 0.1;

    /** Lets the arc reach ground that lies lower than the participant's. */
    private static final double MORE_FLIGHT_S = 0.5;

    private final Teleport.Options options;
    private final List<Vector3d> points;
    private final Vector3d direction = new Vector3d();
    private final Vector3d eye = new Vector3d();
    private int count;

    TeleportPointer(Teleport.Options options) {
        this.options = options;
        points = Stream.generate(Vector3d::new)
                .limit(options.isStraight() ? 2 : options.arcSamples())
                .toList();
    }

    int count() {
        return count;
    }

    Vector3dc point(int index) {
        return points.get(Objects.checkIndex(index, count));
    }

    void hide() {
        count = 0;
    }

    /** Null where it meets nothing. */
    @Nullable
    Contact trace(Tick tick, Device hand) {
        InputFrame input = tick.input();
        BodyView body = tick.body();
        Vector3d start = body.toWorld(input.position(hand, points.get(0)));
        count = 1;
        // An arm is longer than a thin wall is deep.
        if (tick.surroundings().trace(body.toWorld(input.position(Device.HEAD, eye)), start) != null) {
            return null;
        }
        body.orientation().transform(input.aim(hand, direction));
        boolean straight = options.isStraight();
        double upwardMps = direction.y * options.arcSpeedMps();
        double dropM = Math.max(0, start.y - body.groundPoint().y() + BELOW_FLOOR_M);
        double flightS = (upwardMps + Math.sqrt(upwardMps * upwardMps + 2 * Teleport.GRAVITY_MPS2 * dropM))
                        / Teleport.GRAVITY_MPS2
                + MORE_FLIGHT_S;
        while (count < points.size()) {
            double timeS = flightS * count / (points.size() - 1);
            Vector3d next = start.fma(
                    straight ? options.rayLengthM() : options.arcSpeedMps() * timeS, direction, points.get(count));
            next.y -= straight ? 0 : Teleport.GRAVITY_MPS2 * timeS * timeS / 2;
            Contact contact = tick.surroundings().trace(points.get(count - 1), next);
            count++;
            if (contact != null) {
                next.set(contact.point());
                return contact;
            }
        }
        return null;
    }
}

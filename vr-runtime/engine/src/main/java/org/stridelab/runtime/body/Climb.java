package org.stridelab.runtime.body;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.locomotion.MovableBody;
import org.stridelab.runtime.locomotion.Move;
import org.stridelab.runtime.locomotion.Stick;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;

/** The newest grip on a wall stays fixed in the world. Whoever lets go with their eyes over the top is helped onto it. */
final class Climb implements Technique {
    private enum Axes {
        ALL,
        ALONG_WALL,
        VERTICAL
    }

    private record Options(boolean enabled, Axes axes) {}

    private static final class Handhold {
        private final Device hand;
        private final Vector3d anchor = new Vector3d();
        private boolean anchored;

        Handhold(Device hand) {
            this.hand = hand;
        }
    }

    private static final double NEAR_TOP_M = 0.4;
    private static final double SLIPPING_M = 0.9;
    private static final double HELP_MPS = 2.5;
    private static final int MAX_HELP_TICKS = Ticks.in(2);

    private final Options options;

    /** The newest is first. */
    private final Deque<Handhold> holds = new ArrayDeque<>();

    private final Set<Device> squeezing = EnumSet.noneOf(Device.class);
    private final Vector3d point = new Vector3d();
    private Surroundings.@Nullable Hold wall;
    private int helpTicks;

    Climb(Settings settings) {
        options = settings.as("climb", Options.class);
    }

    boolean isClimbing() {
        return !holds.isEmpty() || helpTicks > 0;
    }

    @Override
    public void step(Tick tick) {
        InputFrame input = tick.input();
        BodyView body = tick.body();
        Handhold before = holds.peekFirst();
        for (int side = 0; options.enabled() && side < Device.HANDS.size(); side++) {
            watch(Device.HANDS.get(side), tick);
        }
        Handhold newest = holds.peekFirst();
        Surroundings.Hold climbed = wall;
        if (newest != null && climbed != null) {
            helpTicks = 0;
            newest.anchored &= Objects.equals(newest, before);
            tick.apply(hanging -> follow(newest, climbed, input, hanging));
            return;
        }
        if (before != null && climbed != null && isOverTop(before, climbed, input, body)) {
            helpTicks = MAX_HELP_TICKS;
        }
        if (helpTicks > 0 && climbed != null) {
            helpTicks--;
            tick.apply(rising -> helpOnto(climbed.top(), rising));
        }
    }

    @Override
    public void rearm() {
        holds.forEach(hold -> hold.anchored = false);
    }

    @Override
    public void halt() {
        holds.clear();
        helpTicks = 0;
    }

    /** After a turn, which would carry the hand off its hold. */
    @Override
    public int priority() {
        return 5;
    }

    private void watch(Device hand, Tick tick) {
        InputFrame input = tick.input();
        BodyView body = tick.body();
        if (input.axis(hand.grip()) <= Stick.PUSHED) {
            if (squeezing.remove(hand)) {
                holds.removeIf(hold -> hold.hand == hand);
            }
            return;
        }
        if (!squeezing.add(hand) || !input.isTracked(hand)) {
            return;
        }
        Surroundings.Hold found = tick.surroundings().holdAt(body.toWorld(input.position(hand, point)));
        if (found != null) {
            if (!isClimbing() && body.isGrounded()) {
                tick.note(EventTypes.CLIMB, hand.label(), Map.of());
            }
            wall = found;
            holds.addFirst(new Handhold(hand));
        }
    }

    private void follow(Handhold hold, Surroundings.Hold climbed, InputFrame input, MovableBody body) {
        body.toWorld(input.position(hold.hand, point));
        boolean tracked = input.isTracked(hold.hand) && input.isTracked(Device.HEAD);
        if (!hold.anchored || !tracked) {
            hold.anchor.set(point);
            hold.anchored = tracked;
        }
        // On a locked axis the hand can be carried off, and must not hold on to thin air.
        if (hold.anchor.sub(point, point).length() > SLIPPING_M * body.scale()) {
            holds.remove(hold);
            return;
        }
        if (options.axes() != Axes.ALL) {
            double rightX = StrictMath.cos(climbed.yaw());
            double rightZ = -StrictMath.sin(climbed.yaw());
            double rightM = options.axes() == Axes.VERTICAL ? 0 : point.x * rightX + point.z * rightZ;
            point.set(rightM * rightX, point.y, rightM * rightZ);
        }
        Move.at(point.mul(Ticks.PER_SECOND)).apply(body);
    }

    private boolean isOverTop(Handhold last, Surroundings.Hold climbed, InputFrame input, BodyView body) {
        double topY = climbed.top().y();
        return last.anchor.y > topY - NEAR_TOP_M
                && body.toWorld(input.position(Device.HEAD, point)).y > topY
                && body.groundPoint().y() < topY - 0.01;
    }

    /** No arm is long enough to push the feet up to the edge. The way is up, and then in. */
    private void helpOnto(Vector3dc top, MovableBody body) {
        double stepM = HELP_MPS * Ticks.SECONDS_EACH;
        top.sub(body.groundPoint(), point);
        if (point.y > stepM) {
            body.move(0, stepM, 0);
        } else if (point.length() > stepM) {
            point.normalize(stepM);
            body.move(point.x, point.y, point.z);
        } else {
            helpTicks = 0;
        }
    }
}

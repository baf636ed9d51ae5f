package org.stridelab.runtime.tasks.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.World;
import org.stridelab.runtime.input.Rotations;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.task.Trial;

/** Draws where the boxes lie, which way they face, and which of them hold a ball. */
final class Layout {
    private static final int TRIES_A_BOX = 300;
    private static final int TRIES_IN_CHECK = 20;
    private static final int TRIES = 400;
    private static final double EYE_HEIGHT_M = 1.6;
    /** Around a box's middle. */
    private static final double ROOM_M = 0.3;

    private final World world;
    private final Search.Options options;
    private final Vector3dc start;
    private final Vector3d centre;
    private final boolean onGround;

    /** {@code start} is the world's. */
    Layout(World world, Search.Options options, Landing start) {
        this.world = world;
        this.options = options;
        this.start = start.point();
        centre = Rotations.yaw(start.yaw())
                .transform(new Vector3d(options.rightM(), 0, -options.aheadM()))
                .add(this.start);
        boolean hasGround = Double.isFinite(world.groundY(centre.x, centre.y, centre.z));
        onGround = !options.isSphere() && !(world instanceof OpenWorld open && open.isForFlight());
        // A sphere rests on the ground, and else lies around the head.
        centre.y += onGround
                ? 0
                : hasGround && options.isSphere()
                        ? Box.HEIGHT_M + options.radiusM()
                        : options.isSphere() ? EYE_HEIGHT_M : Box.HEIGHT_M;
    }

    /** Whether the boxes stand on posts. */
    boolean isOnGround() {
        return onGround;
    }

    /**
     * Throws if the boxes hardly fit. That does not depend on the seed, so a study that passed its check never fails
     * with a participant in it: a seed that finds no layout in many more tries gets the one that the check found.
     */
    List<Box> draw(long seed) {
        List<Box> known = draw(new Random(0), TRIES_IN_CHECK).orElseThrow(this::refusal);
        Random random = new Random(seed);
        List<Box> boxes = draw(random, TRIES).orElse(known);
        List<Box> empty = new ArrayList<>(boxes);
        for (int ball = 0; ball < options.balls(); ball++) {
            empty.remove(random.nextInt(empty.size())).setBall(true);
        }
        return boxes;
    }

    private Optional<List<Box>> draw(Random random, int tries) {
        for (int tried = 0; tried < tries; tried++) {
            List<Box> boxes = new ArrayList<>();
            for (int missed = 0; missed < TRIES_A_BOX && boxes.size() < options.boxes(); ) {
                missed = add(boxes, random) ? 0 : missed + 1;
            }
            if (boxes.size() == options.boxes()) {
                return Optional.of(List.copyOf(boxes));
            }
        }
        return Optional.empty();
    }

    /** Whether a box fitted at the next place that chance gave. */
    private boolean add(List<Box> boxes, Random random) {
        Vector3d middle = new Vector3d();
        do {
            middle.set(
                    2 * random.nextDouble() - 1,
                    options.isSphere() ? 2 * random.nextDouble() - 1 : 0,
                    2 * random.nextDouble() - 1);
        } while (middle.lengthSquared() > 1);
        middle.mul(options.radiusM()).add(centre);
        // None is open as the phase begins.
        if (distanceM(middle, start.add(0, EYE_HEIGHT_M, 0, new Vector3d())) <= options.closeM()
                || boxes.stream().anyMatch(other -> distanceM(middle, other.middle()) < options.spacingM())) {
            return false;
        }
        if (onGround) {
            double groundY = world.groundY(middle.x, middle.y, middle.z);
            middle.y = (Double.isFinite(groundY) ? groundY : middle.y) + Box.HEIGHT_M;
        }
        Box box = new Box(boxes.size() + 1, middle, Math.PI * (2 * random.nextDouble() - 1));
        Vector3dc stand = box.stand().position();
        return isFree(middle.x, stand.y(), middle.z, ROOM_M)
                && isFree(stand.x(), stand.y(), stand.z(), Trial.BODY_RADIUS_M)
                && boxes.add(box);
    }

    private boolean isFree(double x, double feetY, double z, double roomM) {
        return (onGround
                        ? world.objectionTo(x, feetY, z, roomM)
                        : world.objectionInAir(x, feetY + EYE_HEIGHT_M, z, roomM))
                .isEmpty();
    }

    private double distanceM(Vector3dc one, Vector3dc other) {
        return options.isSphere() ? one.distance(other) : Vector2d.distance(one.x(), one.z(), other.x(), other.z());
    }

    private IllegalArgumentException refusal() {
        return new IllegalArgumentException(
                options.boxes() + " boxes, " + Decimals.format(options.spacingM())
                        + " m apart, do not fit into a " + options.space() + " with a radius of "
                        + Decimals.format(options.radiusM())
                        + " m around x = " + Decimals.format(centre.x, 2) + ", z = " + Decimals.format(centre.z, 2)
                        + ", since none may lie inside a solid or off the floor. Lower search.boxes or search.spacingM, raise search.radiusM, or move it by search.aheadM.");
    }
}

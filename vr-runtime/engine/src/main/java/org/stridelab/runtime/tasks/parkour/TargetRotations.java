package org.stridelab.runtime.tasks.parkour;

import java.util.List;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.stridelab.protocols.orders.Seeds;
import org.stridelab.runtime.input.Rotations;

/** The rotations to be made. Every zone has the same set, so stages and conditions are equally hard. */
final class TargetRotations {
    private static final double[] ANGLES_DEG = {60, 30, 90, 45, 75};
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    private TargetRotations() {}

    static List<Quaterniondc> shuffled(int count, long seed) {
        return Seeds.shuffled(count, seed).stream()
                .map(TargetRotations::rotation)
                .toList();
    }

    /** Two irrational strides spread any number of axes evenly over the sphere. */
    private static Quaterniondc rotation(int index) {
        double y = 2 * ((index + 1) * Math.sqrt(2) % 1) - 1;
        double around = 2 * Math.PI * index * GOLDEN;
        double radius = Math.sqrt(1 - y * y);
        Vector3d axis = new Vector3d(radius * StrictMath.cos(around), y, radius * StrictMath.sin(around));
        return Rotations.about(axis, Math.toRadians(ANGLES_DEG[index % ANGLES_DEG.length]));
    }
}

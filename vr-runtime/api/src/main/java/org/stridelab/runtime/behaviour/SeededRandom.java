package org.stridelab.runtime.behaviour;

import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Seeded randomness that gives the same numbers on every Java version. */
public final class SeededRandom {
    private final Random random;

    public SeededRandom(long seed) {
        random = new Random(seed);
    }

    public double between(double least, double most) {
        return least + (most - least) * random.nextDouble();
    }

    public boolean happens(double probability) {
        return random.nextDouble() < probability;
    }

    /** Bell-shaped around 0 and, like a person, never beyond three standard deviations. */
    public double spread(double deviation) {
        return 2 * deviation * (random.nextDouble() + random.nextDouble() + random.nextDouble() - 1.5);
    }

    /** Normal around 0, for a planted value that a test is to recover. */
    public double normal(double deviation) {
        double radius = Math.sqrt(-2 * StrictMath.log(1 - random.nextDouble()));
        return deviation * radius * StrictMath.cos(2 * Math.PI * random.nextDouble());
    }

    public Vector3d offset(double deviation) {
        return new Vector3d(spread(deviation), spread(deviation), spread(deviation));
    }

    /** A small turn, with this deviation about each axis. */
    public Quaterniond tilt(double deviationRad) {
        Vector3d half = offset(deviationRad / 2);
        return new Quaterniond(half.x, half.y, half.z, 1).normalize();
    }
}

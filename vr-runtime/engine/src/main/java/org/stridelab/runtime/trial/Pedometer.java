package org.stridelab.runtime.trial;

import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Ticks;

/** The way, speed and stops that every phase has. They are seen from above, unless the technique flies. */
final class Pedometer {
    private static final double STRIDE_M = 0.1;
    private static final int WINDOW_TICKS = Ticks.in(0.25);
    private static final double STILL_MPS = 0.05;
    private static final int STOP_TICKS = Ticks.in(0.5);

    private final double weightOfHeight;
    private final Vector3d lastStride = new Vector3d();
    private final Vector3d now = new Vector3d();
    private final Vector3d[] window =
            Stream.generate(Vector3d::new).limit(WINDOW_TICKS).toArray(Vector3d[]::new);
    private int oldest;
    private double stridesM;
    private double speedMps;
    private int stillTicks;
    private boolean underWay;
    private int stops;

    Pedometer(boolean flies) {
        weightOfHeight = flies ? 1 : 0;
    }

    void restart(Vector3dc at) {
        jumpTo(at);
        stridesM = 0;
        stops = 0;
    }

    /** Goes on from here without counting the way. */
    void jumpTo(Vector3dc at) {
        stridesM = distanceM();
        lastStride.set(now.set(at).mul(1, weightOfHeight, 1));
        for (Vector3d earlier : window) {
            earlier.set(now);
        }
        speedMps = 0;
        underWay = false;
    }

    void follow(Vector3dc at) {
        now.set(at).mul(1, weightOfHeight, 1);
        if (now.distance(lastStride) >= STRIDE_M) {
            stridesM = distanceM();
            lastStride.set(now);
            underWay = true;
        }
        speedMps = now.distance(window[oldest]) / Ticks.seconds(WINDOW_TICKS);
        window[oldest].set(now);
        oldest = (oldest + 1) % WINDOW_TICKS;
        stillTicks = speedMps < STILL_MPS ? stillTicks + 1 : 0;
        if (underWay && stillTicks >= STOP_TICKS) {
            underWay = false;
            stops++;
        }
    }

    double distanceM() {
        return stridesM + now.distance(lastStride);
    }

    double speedMps() {
        return speedMps;
    }

    int stops() {
        return stops;
    }
}

package org.stridelab.runtime.techniques.armswing;

import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** How fast one hand moves fore and aft. */
final class SwingSignal {
    private final Device hand;
    private final boolean againstHead;
    private final double baselineEasing;
    private final double baselineFreezeM;
    private final Vector3d position = new Vector3d();
    private final Vector3d previousPosition = new Vector3d();
    private final Vector3d scratch = new Vector3d();
    private double baseline;
    private double previousSignal;
    private boolean stale;

    SwingSignal(Device hand, ArmSwing.Options options) {
        this.hand = hand;
        againstHead = options.swingReference() == ArmSwing.Reference.HEAD;
        baselineEasing = ArmSwing.easing(options.baselineTau());
        baselineFreezeM = options.baselineFreezeAbsSignal();
    }

    /** Makes the next measurement start afresh, and so give 0. */
    void rearm() {
        stale = true;
    }

    double measureMps(InputFrame input, Vector3dc forward) {
        if (!input.isTracked(hand)) {
            return 0;
        }
        input.position(hand, position);
        double movedM;
        if (againstHead) {
            double raw =
                    position.sub(input.position(Device.HEAD, scratch), scratch).dot(forward);
            if (Math.abs(raw - baseline) <= baselineFreezeM) {
                baseline += (raw - baseline) * baselineEasing;
            }
            movedM = raw - baseline - previousSignal;
            previousSignal = raw - baseline;
        } else {
            movedM = position.sub(previousPosition, scratch).dot(forward);
            previousPosition.set(position);
        }
        double speedMps = stale ? 0 : Math.abs(movedM) / Ticks.SECONDS_EACH;
        stale = false;
        return speedMps;
    }

    /** Called in every tick, engaged or not, since tracking can be lost and come back while no trigger is held. */
    void watchTracking(InputFrame input) {
        stale |= !input.isTracked(hand);
    }
}

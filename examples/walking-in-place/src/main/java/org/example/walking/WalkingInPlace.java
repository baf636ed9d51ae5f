package org.example.walking;

import org.joml.Vector3d;
import org.jspecify.annotations.NullMarked;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;

/** Each rise of the head is a step. Speed is the stride times the cadence, along the gaze. */
@NullMarked
public final class WalkingInPlace implements Technique {
    private static final double QUICKEST_STEP_S = 0.2;

    private final double strideM;
    private final double bobM;
    private final double slowestStepS;
    private final double speedStepMps;
    private final Vector3d head = new Vector3d();

    /** The highest point of a rise, or the lowest of a dip. */
    private double extremeM = Double.NaN;

    private boolean rising;
    private double sinceStepS = Double.POSITIVE_INFINITY;
    private double cadenceHz;
    private double speedMps;

    public WalkingInPlace(Settings settings) {
        strideM = settings.number("walking-in-place.strideM");
        bobM = settings.number("walking-in-place.bobM");
        slowestStepS = settings.number("walking-in-place.slowestStepS");
        speedStepMps = settings.number("walking-in-place.accelMps2") * Tick.SECONDS;
    }

    @Override
    public void step(Tick tick) {
        sinceStepS += Tick.SECONDS;
        if (tick.input().isTracked(Device.HEAD)
                && hasStepped(tick.input().position(Device.HEAD, head).y)
                && sinceStepS >= QUICKEST_STEP_S) {
            // One rise may be a nod or the end of a crouch, so it takes a second one to set off.
            cadenceHz = sinceStepS <= slowestStepS ? 1 / sinceStepS : 0;
            sinceStepS = 0;
            tick.note("step");
        }
        // A step that is overdue means that they have stopped.
        if (sinceStepS * cadenceHz > 1.5) {
            cadenceHz = 0;
        }
        speedMps += Math.max(-speedStepMps, Math.min(speedStepMps, cadenceHz * strideM - speedMps));
        tick.moveForward(speedMps);
        tick.record("cadence_hz", cadenceHz);
    }

    @Override
    public void rearm() {
        extremeM = Double.NaN;
    }

    @Override
    public void halt() {
        cadenceHz = 0;
        speedMps = 0;
    }

    private boolean hasStepped(double heightM) {
        if (Double.isNaN(extremeM) || (rising ? heightM > extremeM : heightM < extremeM)) {
            extremeM = heightM;
        }
        if (Math.abs(heightM - extremeM) < bobM) {
            return false;
        }
        rising = !rising;
        extremeM = heightM;
        return rising;
    }
}

package org.stridelab.runtime.parkour;

/** Where the pacer is, for those who only look. */
public interface Pace {
    /** Its distance along the road, from 0 for the tick before the last to 1 for the last. */
    double alongM(double shareOfTick);
}

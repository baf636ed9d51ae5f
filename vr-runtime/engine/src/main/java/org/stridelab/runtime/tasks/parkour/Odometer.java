package org.stridelab.runtime.tasks.parkour;

import java.util.Map;
import org.joml.Vector3d;

/**
 * Horizontal distance travelled, and the mean distance from the centre line over it. The path is measured in strides
 * of at least 10 cm, so that tracker noise and the sway of a standing head add nothing, however long a trial takes.
 */
final class Odometer {
    private static final double STRIDE_M = 0.1;

    private double x;
    private double z;
    private double rightM;
    private double distanceM;
    private double deviationArea;
    private double stageStartM;
    private double stageStartArea;
    private double assumedDeviationM = Double.NaN;

    /** Gives the mean deviation of the way to come, for one so long that its ends do not tell it; NaN ends that. */
    void assumeDeviation(double metres) {
        assumedDeviationM = metres;
    }

    /** Goes on from here without counting the way. */
    void jumpTo(double x, double z, double rightM) {
        this.x = x;
        this.z = z;
        this.rightM = rightM;
    }

    void follow(double toX, double toZ, double toRightM) {
        if (Vector3d.length(toX - x, 0, toZ - z) >= STRIDE_M) {
            measureTo(toX, toZ, toRightM);
        }
    }

    /** Counts the way to here, however short. */
    void measureTo(double toX, double toZ, double toRightM) {
        double strideM = Vector3d.length(toX - x, 0, toZ - z);
        distanceM += strideM;
        deviationArea += Double.isNaN(assumedDeviationM)
                ? strideM * (Math.abs(rightM) + Math.abs(toRightM)) / 2
                : strideM * assumedDeviationM;
        jumpTo(toX, toZ, toRightM);
    }

    /** The event values of the stage that ends now. */
    Map<String, Double> endStage() {
        Map<String, Double> values = values(distanceM - stageStartM, deviationArea - stageStartArea);
        stageStartM = distanceM;
        stageStartArea = deviationArea;
        return values;
    }

    Map<String, Double> total() {
        return values(distanceM, deviationArea);
    }

    private static Map<String, Double> values(double metres, double area) {
        return metres > 0
                ? Map.of("distance_m", metres, "path_deviation_m", area / metres)
                : Map.of("distance_m", metres);
    }
}

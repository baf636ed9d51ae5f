package org.stridelab.runtime.view;

import java.util.List;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.parkour.ParkourView;

/** Counts the coins that were taken in a stage. */
public final class StageCoins {
    private StageCoins() {}

    public static int taken(ParkourView parkour, int stage) {
        List<Course.Coin> coins = parkour.course().coins();
        int count = 0;
        for (int index = 0; index < coins.size(); index++) {
            count += coins.get(index).stage() == stage && parkour.isTaken(index) ? 1 : 0;
        }
        return count;
    }
}

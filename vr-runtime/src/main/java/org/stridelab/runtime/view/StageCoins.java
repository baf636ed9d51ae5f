package org.stridelab.runtime.view;

import java.util.List;
import org.stridelab.protocols.course.Course;
import org.stridelab.runtime.parkour.ParkourView;

/** Counts a stage's coins. */
public final class StageCoins {
    private StageCoins() {}

    public static int taken(ParkourView parkour, int stage) {
        return count(parkour, stage, true);
    }

    public static int available(ParkourView parkour, int stage) {
        return count(parkour, stage, false);
    }

    private static int count(ParkourView parkour, int stage, boolean onlyTaken) {
        List<Course.Coin> coins = parkour.course().coins();
        int count = 0;
        for (int index = 0; index < coins.size(); index++) {
            count += coins.get(index).stage() == stage && (!onlyTaken || parkour.isTaken(index)) ? 1 : 0;
        }
        return count;
    }
}

package org.stridelab.protocols.course;

import java.util.Arrays;
import java.util.Optional;
import org.stridelab.protocols.files.Decimals;

/** Finds where a road runs into itself. Even on the level, one stretch's kerbs would lie across the other. */
final class Crossings {
    private static final double SAMPLE_M = 1;
    private static final double HEADROOM_M = 2.2;

    private Crossings() {}

    static Optional<String> firstBlocked(Road road) {
        int count = (int) (road.lengthM() / SAMPLE_M) + 1;
        RoadPoint[] points = new RoadPoint[count];
        Arrays.setAll(points, i -> road.pointAt(i * SAMPLE_M));
        double[] halfWidths = new double[count];
        Arrays.setAll(halfWidths, i -> road.pieceAt(i * SAMPLE_M).widthM() / 2);
        double mostHalfWidthM = Arrays.stream(halfWidths).max().orElse(0);
        for (int a = 0; a < count; a++) {
            int b = a + 1;
            while (b < count) {
                double dx = points[a].x() - points[b].x();
                double dz = points[a].z() - points[b].z();
                double apartM = Math.sqrt(dx * dx + dz * dz);
                double alongM = Math.min(b - a, road.isLoop() ? count - (b - a) : count) * SAMPLE_M;
                double riseM = Math.abs(points[a].y() - points[b].y());
                double overlapM = halfWidths[a] + halfWidths[b];
                if (apartM < overlapM && alongM > 2 * overlapM + SAMPLE_M && riseM < HEADROOM_M) {
                    return Optional.of("runs into itself: the stretches near " + Decimals.format(a * SAMPLE_M)
                            + " m and " + Decimals.format(b * SAMPLE_M) + " m overlap with less than " + HEADROOM_M
                            + " m of height between them. A loop must end exactly where it began");
                }
                // The road cannot come back faster than it runs, or than it may fall.
                double clearM =
                        Math.max(apartM - halfWidths[a] - mostHalfWidthM, (riseM - HEADROOM_M) / CourseFile.MAX_SLOPE);
                b += Math.max(1, (int) (clearM / SAMPLE_M));
            }
        }
        return Optional.empty();
    }
}

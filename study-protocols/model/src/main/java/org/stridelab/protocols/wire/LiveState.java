package org.stridelab.protocols.wire;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.stridelab.protocols.world.Point;

/**
 * Where a running trial stands just now.
 *
 * @param figures what its task counts, by label
 * @param places those that its task has named last
 */
public record LiveState(
        UUID attempt,
        int trial,
        int stage,
        double timeS,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> figures,
        double speedMps,
        double x,
        double z,
        boolean paused,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<Point> places) {
    private static final int MAX_PLACES = 100;

    public LiveState {
        figures = figures.entrySet().stream()
                .limit(8)
                .collect(Collectors.toMap(
                        figure -> cut(figure.getKey()),
                        figure -> cut(figure.getValue()),
                        (first, second) -> first,
                        TreeMap::new));
        places = places.stream().limit(MAX_PLACES).toList();
        if (!Double.isFinite(timeS + speedMps + x + z)
                || !places.stream().allMatch(place -> place != null && Double.isFinite(place.x() + place.z()))) {
            throw new IllegalArgumentException("the live state holds a number that is not finite");
        }
    }

    private static String cut(String text) {
        return text.substring(0, Math.min(40, text.length()));
    }
}

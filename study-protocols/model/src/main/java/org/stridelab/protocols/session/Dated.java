package org.stridelab.protocols.session;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A time by a station's clock, with how wrong that clock was just then. */
public interface Dated {
    /** By the station's clock. */
    Instant at();

    /** How far the station's clock was ahead of the server's; null where it was not measured. */
    @Nullable
    Double clockOffsetS();

    /** What the server's clock read when the station's read this. Unchanged where the offset is not known. */
    default Instant byServersClock(Instant byStation) {
        Double offsetS = clockOffsetS();
        return offsetS == null ? byStation : byStation.minusMillis(Math.round(1000 * offsetS));
    }

    /** Release 0.1 measured the offset only for trials, so its other times go by the nearest of these. */
    static Instant byNearest(Collection<? extends Dated> others, Instant byStation) {
        return others.stream()
                .filter(other -> other.clockOffsetS() != null)
                .min(Comparator.comparing(
                        other -> Duration.between(other.at(), byStation).abs()))
                .map(nearest -> nearest.byServersClock(byStation))
                .orElse(byStation);
    }
}

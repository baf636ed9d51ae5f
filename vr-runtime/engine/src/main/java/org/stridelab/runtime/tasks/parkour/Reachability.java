package org.stridelab.runtime.tasks.parkour;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.task.Trial;

/** What a lap's settings may leave out of reach on its course. */
final class Reachability {
    private Reachability() {}

    static List<String> of(Course course, LapOptions options, Trial trial) {
        Settings settings = trial.settings();
        Technique.Hops hops = trial.technique().hops();
        String named = "the course " + Wording.quote(course.name());
        List<String> notes = new ArrayList<>();
        double lapM = course.banners().get(course.stages()).alongM()
                - course.banners().get(0).alongM();
        if (trial.durationS() == 0 && lapM / trial.topSpeedMps() > settings.number("trial.timeLimitS")) {
            notes.add("At " + Decimals.format(trial.topSpeedMps()) + " m/s, " + named
                    + " takes longer than trial.timeLimitS.");
        }
        double gapM = course.road().pieces().stream()
                .filter(RoadPiece::gap)
                .mapToDouble(RoadPiece::lengthM)
                .max()
                .orElse(0);
        double hopM = hops == null || hops.anywhere()
                ? gapM
                : Math.max(gapM, widestM(trial.surroundings().anchors()));
        if (hops != null && hopM > hops.rangeM()) {
            notes.add("A teleport reaches about " + Decimals.format(hops.rangeM(), 0) + " m, but " + named
                    + " needs one of " + Decimals.format(hopM, 0) + " m.");
        }
        if (!trial.technique().flies()
                && (settings.number("jump.speedMps") == 0 || settings.flag("jump.requireGround"))) {
            outOfReach(course, options, trial, gapM).ifPresent(notes::add);
        }
        return notes;
    }

    private static Optional<String> outOfReach(Course course, LapOptions options, Trial trial, double gapM) {
        Settings settings = trial.settings();
        Technique.Hops hops = trial.technique().hops();
        double jumpMps = settings.number("jump.speedMps");
        double airS = 2 * jumpMps / settings.number("body.gravityMps2");
        double jumpM = jumpMps * airS / 4;
        String start =
                "With a jump of " + Decimals.format(jumpM, 1) + " m, on the course " + Wording.quote(course.name());
        boolean climbs =
                settings.flag("climb.enabled") && settings.choice("hands.input").equals("tracked");
        double overM = Math.max(jumpM + Trial.BODY_RADIUS_M, hops == null ? 0 : hops.heightM());
        long coins = course.coins().stream()
                .filter(coin -> coin.aboveM() > jumpM + Trial.BODY_HEIGHT_M + options.pickupSizeM() / 2)
                .count();
        if ((!climbs && course.walls().stream().anyMatch(wall -> wall.heightM() > overM))
                || (hops == null && gapM > 0 && (airS == 0 || gapM > airS * trial.topSpeedMps()))) {
            return Optional.of(start + " a wall or a gap may be impassable.");
        }
        return coins == 0
                ? Optional.empty()
                : Optional.of(start + " " + coins + " of the coins cannot be reached from the road.");
    }

    private static double widestM(List<Landing> anchors) {
        return IntStream.range(1, anchors.size())
                .mapToDouble(index -> anchors.get(index)
                        .point()
                        .distance(anchors.get(index - 1).point()))
                .max()
                .orElse(0);
    }
}

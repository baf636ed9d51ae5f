package org.stridelab.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.Wording;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.locomotion.Surroundings;
import org.stridelab.runtime.parkour.Anchors;
import org.stridelab.runtime.physics.Capsule;

/** What a trial's settings may leave out of reach on its course. */
final class ReachabilityCheck {
    private ReachabilityCheck() {}

    static List<String> on(Course course, Catalogue catalogue, Settings settings) {
        String technique = settings.choice(Catalogue.TECHNIQUE);
        double jumpMps = settings.number("jump.speedMps");
        List<String> notes = new ArrayList<>();
        double topMps = catalogue.technique(technique).topSpeedMps(settings);
        
        if (course.timedM() / topMps > settings.number("trial.timeLimitS")) {
            notes.add("At " + Decimals.format(topMps) + " m/s, the course " + Wording.quote(course.name())
                    + " takes longer than trial.timeLimitS.");
        }
        if (technique.equals("teleport")) {
            outOfRange(course, settings).ifPresent(notes::add);
        }
        boolean flies = technique.equals("continuous")
                ? settings.flag("continuous.fly")
                : technique.contains("grab") && settings.flag("grab-move.vertical");
        if (!flies && (jumpMps == 0 || settings.flag("jump.requireGround"))) {
            outOfReach(course, settings, technique, topMps).ifPresent(notes::add);
        }
        return notes;
    }

    private static Optional<String> outOfReach(Course course, Settings settings, String technique, double topMps) {
        double airS = 2 * settings.number("jump.speedMps") / settings.number("body.gravityMps2");
        double jumpM = settings.number("jump.speedMps") * airS / 4;
        String start =
                "With a jump of " + Decimals.format(jumpM, 1) + " m, on the course " + Wording.quote(course.name());
        boolean climbs = settings.flag("climb.enabled") && !GamepadHands.isChosen(settings);
        boolean walled = !climbs && course.walls().stream().anyMatch(wall -> wall.heightM() > jumpM + Capsule.RADIUS_M);
        boolean gaping = course.road().pieces().stream()
                .anyMatch(piece -> piece.gap() && (airS == 0 || piece.lengthM() > airS * topMps));
        if (technique.equals("teleport") ? walled && !throwsOverWalls(course, settings) : walled || gaping) {
            return Optional.of(start + " a wall or a gap may be impassable.");
        }
        double reachM = jumpM + Capsule.HEIGHT_M + settings.number("coins.pickupSizeM") / 2;
        long coins =
                course.coins().stream().filter(coin -> coin.aboveM() > reachM).count();
        return coins == 0
                ? Optional.empty()
                : Optional.of(start + " " + coins + " of the coins cannot be reached from the road.");
    }

    private static Optional<String> outOfRange(Course course, Settings settings) {
        double neededM = course.road().pieces().stream()
                .filter(RoadPiece::gap)
                .mapToDouble(RoadPiece::lengthM)
                .max()
                .orElse(0);
        if (settings.choice("teleport.targets").equals("anchors")) {
            List<Surroundings.Landing> anchors = Anchors.of(course, settings.number("teleport.anchorSpacingM"));
            for (int index = 1; index < anchors.size(); index++) {
                neededM = Math.max(
                        neededM,
                        anchors.get(index)
                                .point()
                                .distance(anchors.get(index - 1).point()));
            }
        }
        double rangeM = isStraight(settings) ? settings.number("teleport.rayLengthM") : arcRangeM(settings);
        return neededM <= rangeM
                ? Optional.empty()
                : Optional.of("A teleport reaches about " + Decimals.format(rangeM, 0) + " m, but the course "
                        + Wording.quote(course.name()) + " needs one of " + Decimals.format(neededM, 0) + " m.");
    }

    /** A throw rises half as far as it can go. */
    private static boolean throwsOverWalls(Course course, Settings settings) {
        return !isStraight(settings)
                && course.walls().stream().allMatch(wall -> wall.heightM() < arcRangeM(settings) / 2);
    }

    private static boolean isStraight(Settings settings) {
        return settings.choice("teleport.pointer").equals("straight");
    }

    private static double arcRangeM(Settings settings) {
        return Math.pow(settings.number("teleport.arcSpeedMps"), 2) / 9.8;
    }
}

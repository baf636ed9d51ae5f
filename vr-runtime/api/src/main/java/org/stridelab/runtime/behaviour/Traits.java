package org.stridelab.runtime.behaviour;

import org.stridelab.runtime.input.Device;

/**
 * What makes one simulated participant differ from the next. The ranges are set so that results
 * resemble those that were published for real people; they are no model of anybody.
 *
 * @param tempoHz arm cycles in a second
 * @param reachM how far a hand travels fore and aft
 * @param lapsesPerMinute how often they look away from the road
 * @param overlooks the share of things to collect that they do not steer for
 * @param handPace 1 for an average pace of the hands; more is slower
 * @param learning the share of a novice's handicap that each trial removes
 * @param fatigue the share of reach that is lost with each trial
 */
public record Traits(
        double eyeHeightM,
        Device dominantHand,
        double tempoHz,
        double reachM,
        double reactionS,
        double steeringNoiseRad,
        double lapsesPerMinute,
        double overlooks,
        double handNoiseM,
        double handPace,
        double learning,
        double fatigue) {
    public static Traits draw(long seed) {
        SeededRandom random = new SeededRandom(seed);
        // Skilled people are better at everything, up to a point.
        double skill = random.between(0, 1);
        return new Traits(
                random.between(1.48, 1.8),
                random.happens(0.1) ? Device.LEFT_HAND : Device.RIGHT_HAND,
                random.between(1.15, 1.5),
                0.235 + 0.08 * skill + random.between(-0.02, 0.02),
                0.32 - 0.12 * skill + random.between(-0.03, 0.03),
                Math.toRadians(6 - 3.5 * skill + random.between(-1, 1)),
                0.7 - 0.5 * skill,
                0.3 - 0.25 * skill,
                0.007 - 0.003 * skill + random.between(-0.001, 0.001),
                random.between(0.8, 1.25),
                random.between(0.25, 0.6),
                random.between(0.003, 0.025));
    }

    /** The same person with some trials behind them. */
    public Traits after(int trials) {
        double handicap = StrictMath.pow(1 - learning, trials);
        double clumsiness = 0.8 + 0.4 * handicap;
        return new Traits(
                eyeHeightM,
                dominantHand,
                tempoHz,
                reachM * (1 - 0.1 * handicap) * Math.max(0.75, 1 - fatigue * trials),
                reactionS,
                steeringNoiseRad * clumsiness,
                lapsesPerMinute * clumsiness,
                overlooks * clumsiness,
                handNoiseM * clumsiness,
                handPace * (0.92 + 0.16 * handicap),
                learning,
                fatigue);
    }
}

package org.stridelab.runtime.legs;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Prose;
import org.stridelab.protocols.files.Utf8;

/**
 * A body and its legs, as a valid rig file gives them.
 *
 * @param hipHeightM of the lowest hip, over its ankle
 * @param strideM how far the body travels over a planted foot, at most
 */
public record Rig(
        String name, Body body, List<Leg> legs, double stepHeightM, int groups, double hipHeightM, double strideM) {
    public static final int MAX_BYTES = 1 << 18;

    /** A box whose centre stands {@code aboveM} over the ground. */
    public record Body(double aboveM, double widthM, double heightM, double lengthM) {}

    /** A body that stands tall has no stride until it sinks, by this share of its lowest hip's height. */
    private static final double SINK_SHARE = 0.1;

    static Rig of(String name, Body body, List<Leg> legs, double stepHeightM) {
        int groups = 1 + legs.stream().mapToInt(Leg::group).max().orElseThrow();
        double hipHeightM = least(legs, Leg::hipHeightM);
        double reachedM = least(legs, leg -> leg.strideM(SINK_SHARE * hipHeightM));
        double strideM = Curves.clamp(least(legs, leg -> roomAheadM(leg, legs)), reachedM / 2, reachedM);
        return new Rig(name, body, List.copyOf(legs), stepHeightM, groups, hipHeightM, strideM);
    }

    /** Reads a rig file, or refuses it with all of its problems. */
    public static Rig read(String source, String text) {
        return RigFile.read(JsonField.parse(source, text));
    }

    /** The same for a built-in one. */
    public static Rig read(String source, byte[] utf8) {
        return read(source, Utf8.text(source, utf8, MAX_BYTES));
    }

    /** Such as "hexapod (6 legs in 2 groups)". */
    public String describe() {
        return name + " (" + Prose.count(legs.size(), "leg") + " in " + Prose.count(groups, "group") + ")";
    }

    /** Of the circle on the ground that the body and the resting feet fit into. */
    public double radiusM() {
        return Math.max(
                Math.hypot(body.widthM(), body.lengthM()) / 2,
                most(leg -> leg.rest().length()));
    }

    /** How far the body sinks at the ends of a whole stride. */
    double sinkM() {
        return SINK_SHARE * hipHeightM;
    }

    double least(ToDoubleFunction<Leg> measure) {
        return least(legs, measure);
    }

    double most(ToDoubleFunction<Leg> measure) {
        return legs.stream().mapToDouble(measure).max().orElseThrow();
    }

    /** Feet that share a track and step at different times would cross in a stride longer than the room between them. */
    private static double roomAheadM(Leg leg, List<Leg> legs) {
        return least(
                legs,
                other -> other.group() != leg.group()
                                && Math.abs(other.rest().x() - leg.rest().x()) < 2 * leg.ankleM()
                        ? Math.abs(other.rest().z() - leg.rest().z()) - leg.ankleM()
                        : Double.POSITIVE_INFINITY);
    }

    private static double least(List<Leg> legs, ToDoubleFunction<Leg> measure) {
        return legs.stream().mapToDouble(measure).min().orElseThrow();
    }
}

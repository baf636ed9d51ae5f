package org.stridelab.runtime.legs;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.stridelab.protocols.files.JsonField;
import org.stridelab.protocols.files.Utf8;

/** A body and its legs, as a valid rig file gives them. */
public final class Rig {
    public static final int MAX_BYTES = 1 << 18;

    /** A box whose centre stands {@code aboveM} over the ground. */
    public record Body(double aboveM, double widthM, double heightM, double lengthM) {}

    /** A body that stands tall has no stride until it sinks, by this share of its lowest hip's height. */
    private static final double SINK_SHARE = 0.1;

    private final String name;
    private final Body body;
    private final List<Leg> legs;
    private final double stepHeightM;
    private final int groups;
    private final double hipHeightM;
    private final double strideM;

    Rig(String name, Body body, List<Leg> legs, double stepHeightM) {
        this.name = name;
        this.body = body;
        this.legs = List.copyOf(legs);
        this.stepHeightM = stepHeightM;
        groups = 1 + (int) most(Leg::group);
        hipHeightM = least(Leg::hipHeightM);
        double reachedM = least(leg -> leg.strideM(SINK_SHARE * hipHeightM));
        strideM = Curves.clamp(least(this::roomAheadM), reachedM / 2, reachedM);
    }

    /** Reads a rig file, or refuses it with all of its problems. */
    public static Rig read(String source, String text) {
        return RigFile.read(JsonField.parse(source, text));
    }

    /** The same for a built-in one. */
    public static Rig read(String source, byte[] utf8) {
        return read(source, Utf8.text(source, utf8, MAX_BYTES));
    }

    public String name() {
        return name;
    }

    /** Such as "hexapod (6 legs in 2 groups)". */
    public String describe() {
        return name + " (" + counted(legs.size(), "leg") + " in " + counted(groups, "group") + ")";
    }

    public Body body() {
        return body;
    }

    /** Of the circle on the ground that the body and the resting feet fit into. */
    public double radiusM() {
        return Math.max(
                Math.hypot(body.widthM(), body.lengthM()) / 2,
                most(leg -> leg.rest().length()));
    }

    List<Leg> legs() {
        return legs;
    }

    int groups() {
        return groups;
    }

    double stepHeightM() {
        return stepHeightM;
    }

    /** Of the lowest hip, over its ankle. */
    double hipHeightM() {
        return hipHeightM;
    }

    /** How far the body sinks at the ends of a whole stride. */
    double sinkM() {
        return SINK_SHARE * hipHeightM;
    }

    /** How far the body travels over a planted foot, at most. */
    double strideM() {
        return strideM;
    }

    double least(ToDoubleFunction<Leg> measure) {
        return each(measure).min().orElseThrow();
    }

    double most(ToDoubleFunction<Leg> measure) {
        return each(measure).max().orElseThrow();
    }

    /** Feet that share a track and step at different times would cross in a stride longer than the room between them. */
    private double roomAheadM(Leg leg) {
        return least(other -> other.group() != leg.group()
                        && Math.abs(other.rest().x() - leg.rest().x()) < 2 * leg.ankleM()
                ? Math.abs(other.rest().z() - leg.rest().z()) - leg.ankleM()
                : Double.POSITIVE_INFINITY);
    }

    private DoubleStream each(ToDoubleFunction<Leg> measure) {
        return legs.stream().mapToDouble(measure);
    }

    private static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}

package org.stridelab.runtime.legs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.files.JsonField;

/** Reads and validates a rig file. */
final class RigFile {
    private static final int MAX_LEGS = 16;
    private static final int MAX_GROUPS = 8;
    private static final double MIN_M = 0.05;
    private static final double MAX_M = 3;
    private static final double MIN_KNEE_ANGLE_RAD = Math.toRadians(10);

    /** These two are shares of the leg's length. */
    private static final double MIN_HIP_HEIGHT = 0.25;

    private static final double MIN_STRIDE = 0.2;

    private RigFile() {}

    static Rig read(JsonField root) {
        root.expectObject("format", "name", "description", "body", "stepHeightM", "legs");
        root.get("format").integer(1, 1);
        String name = root.get("name").text(40);
        if (!name.isEmpty() && !name.matches("[A-Za-z][A-Za-z0-9_-]*")) {
            root.get("name").reject("must start with a letter, and hold only letters, digits, - and _");
        }
        root.get("description").textOr("", 2000);
        Rig.Body body = body(root.get("body"));
        List<JsonField> entries = root.get("legs").items(1, MAX_LEGS);
        List<Leg> legs = new ArrayList<>();
        entries.forEach(entry -> leg(entry, body).ifPresent(legs::add));
        double lowestHipM =
                legs.stream().mapToDouble(leg -> leg.hip().y()).min().orElse(2 * MAX_M);
        double stepHeightM = root.get("stepHeightM").numberOr(0.15 * lowestHipM, 0.005, MAX_M);
        if (stepHeightM > lowestHipM / 2) {
            root.get("stepHeightM").reject("must be at most half the lowest hip's height of " + metres(lowestHipM));
        }
        if (legs.isEmpty() || legs.size() < entries.size()) {
            throw root.problems().toException();
        }
        Rig rig = Rig.of(name, body, legs, stepHeightM);
        requireStrides(rig, entries);
        requireEveryGroup(rig, root.get("legs"));
        root.problems().throwIfAny();
        return rig;
    }

    private static Rig.Body body(JsonField field) {
        return field.expectObject("aboveM", "widthM", "heightM", "lengthM")
                ? new Rig.Body(
                        aboveM(field),
                        field.get("widthM").number(MIN_M, MAX_M),
                        field.get("heightM").number(MIN_M, MAX_M),
                        field.get("lengthM").number(MIN_M, MAX_M))
                : new Rig.Body(Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }

    private static double aboveM(JsonField body) {
        double aboveM = body.get("aboveM").number(MIN_M, MAX_M);
        if (body.get("heightM").scalar().orElse(0) instanceof Number height && aboveM <= height.doubleValue() / 2) {
            body.get("aboveM").reject("must be more than half of heightM, or the body is in the ground");
        }
        return aboveM;
    }

    /** Empty where the leg, or the height of the body that it hangs from, has a problem. */
    private static Optional<Leg> leg(JsonField entry, Rig.Body body) {
        int before = entry.problems().count();
        if (!entry.expectObject("hip", "upperM", "lowerM", "knee", "foot", "group")) {
            return Optional.empty();
        }
        entry.get("hip").expectObject("rightM", "upM", "aheadM");
        entry.get("knee").expectObject("right", "up", "ahead");
        entry.get("foot").expectObject("rightM", "aheadM");
        Leg leg = new Leg(
                vector(entry.get("hip"), "M", MAX_M).add(0, body.aboveM(), 0),
                entry.get("upperM").number(MIN_M, MAX_M),
                entry.get("lowerM").number(MIN_M, MAX_M),
                vector(entry.get("knee"), "", 1),
                vector(entry.get("foot"), "M", 2 * MAX_M),
                (int) entry.get("group").integer(1, MAX_GROUPS) - 1);
        if (entry.problems().count() > before || Double.isNaN(body.aboveM())) {
            return Optional.empty();
        }
        requireStanding(leg, entry);
        return entry.problems().count() > before ? Optional.empty() : Optional.of(leg);
    }

    private static Vector3d vector(JsonField field, String unit, double most) {
        return new Vector3d(
                field.get("right" + unit).numberOr(0, -most, most),
                field.get("up" + unit).numberOr(0, -most, most),
                -field.get("ahead" + unit).numberOr(0, -most, most));
    }

    private static void requireStanding(Leg leg, JsonField entry) {
        Vector3dc line = leg.hipToRestingAnkle();
        String apart = "puts the ankle " + metres(line.length()) + " from the hip, but the leg ";
        if (leg.hip().y() < MIN_HIP_HEIGHT * leg.lengthM()) {
            entry.get("hip")
                    .reject("stands " + metres(leg.hip().y()) + " above the ground, but a leg of this length needs "
                            + metres(MIN_HIP_HEIGHT * leg.lengthM()));
        } else if (line.length() > leg.reachM()) {
            entry.get("foot").reject(apart + "reaches only " + metres(leg.reachM()));
        } else if (0.75 * line.length() < leg.foldedM()) {
            entry.get("foot")
                    .reject(apart + "needs " + metres(leg.foldedM() / 0.75)
                            + " to lift it; make the segments more alike in length");
        }
        double across = line.cross(leg.knee(), new Vector3d()).length();
        if (across <= Math.sin(MIN_KNEE_ANGLE_RAD) * line.length() * leg.knee().length()) {
            entry.get("knee").reject("must point at least 10 degrees off the line from the hip to the foot");
        }
    }

    private static void requireStrides(Rig rig, List<JsonField> entries) {
        for (int index = 0; index < entries.size(); index++) {
            Leg leg = rig.legs().get(index);
            double strideM = leg.strideM(rig.sinkM());
            if (strideM < MIN_STRIDE * leg.lengthM()) {
                entries.get(index)
                        .get("foot")
                        .reject("leaves a stride of " + metres(strideM) + ", but a leg of this length needs "
                                + metres(MIN_STRIDE * leg.lengthM()) + "; rest the foot nearer to the hip");
            }
        }
    }

    private static void requireEveryGroup(Rig rig, JsonField field) {
        BitSet used = new BitSet();
        rig.legs().forEach(leg -> used.set(leg.group()));
        if (used.cardinality() < rig.groups()) {
            field.reject("has no leg in group " + (used.nextClearBit(0) + 1) + "; number the groups from 1 up");
        }
    }

    private static String metres(double lengthM) {
        return Decimals.format(lengthM, 3) + " m";
    }
}

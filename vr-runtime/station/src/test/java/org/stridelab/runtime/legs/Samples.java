package org.stridelab.runtime.legs;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.CourseFile;
import org.stridelab.protocols.files.BadInputException;

/** Rigs, ground and courses to test with. */
final class Samples {
    static final double TICK_S = 1.0 / 90;
    static final List<Rig> SHIPPED = shipped();
    static final Rig BIPED = SHIPPED.get(0);

    private Samples() {}

    /** Any rig that the reader accepts, with legs of 0.15 to 3 m that bend any way. */
    static Rig rig(Random random) {
        while (true) {
            try {
                return Rig.read("random", rigFile(random).getBytes(StandardCharsets.UTF_8));
            } catch (BadInputException e) {
                if (!e.getMessage().matches("(?s).*(foot|knee|hip):.*")) {
                    throw e;
                }
            }
        }
    }

    /** Waves on a slope. Rough ground has terraces and trenches too. */
    static Ground ground(Random random, Rig rig, boolean rough) {
        double unitM = rig.hipHeightM();
        double slope = random.nextDouble(-0.3, 0.3);
        double waveM = random.nextDouble(0.25) * unitM;
        double terraceM = rough ? random.nextDouble(0.3) * unitM : 0;
        return (x, z) -> rough && Math.sin(z / unitM) > 0.98
                ? Double.NaN
                : slope * z + waveM * Math.sin(x / unitM) + (Math.sin(0.7 * (x + z) / unitM) > 0 ? terraceM : 0);
    }

    static Course course(String road, String rest) {
        String file = """
                { "format": 1, "name": "test", "widthM": 6, "road": [ %s ], %s
                  "banners": [ { "alongM": 8 }, { "alongM": 12 } ] }""".formatted(road, rest);
        return CourseFile.read("course", file.getBytes(StandardCharsets.UTF_8));
    }

    private static String rigFile(Random random) {
        double aboveM = 0.2 * Math.pow(10, random.nextDouble());
        int count = random.nextInt(1, 9);
        int groups = random.nextInt(1, count + 1);
        StringJoiner legs = new StringJoiner(",");
        for (int index = 0; index < count; index++) {
            double rightM = random.nextDouble(-0.5, 0.5) * aboveM;
            double aheadM = random.nextDouble(-0.8, 0.8) * aboveM;
            double upM = random.nextDouble(-0.2, 0.1) * aboveM;
            double lengthM = (aboveM + upM) * random.nextDouble(0.94, 1.5);
            double upperM = lengthM * random.nextDouble(0.35, 0.65);
            legs.add(String.format(
                    Locale.ROOT,
                    """
                    { "hip": { "rightM": %f, "upM": %f, "aheadM": %f }, "upperM": %f, "lowerM": %f, "group": %d,
                      "knee": { "right": %f, "ahead": %f }, "foot": { "rightM": %f, "aheadM": %f } }""",
                    rightM,
                    upM,
                    aheadM,
                    upperM,
                    lengthM - upperM,
                    index % groups + 1,
                    random.nextDouble(-1, 1),
                    random.nextDouble(-1, 1),
                    rightM * random.nextDouble(1, 1.8),
                    aheadM * random.nextDouble(0.9, 1.2)));
        }
        return """
                { "format": 1, "name": "random", "legs": [ %s ],
                  "body": { "aboveM": %s, "widthM": 0.2, "heightM": 0.1, "lengthM": 0.3 } }""".formatted(legs, aboveM);
    }

    private static List<Rig> shipped() {
        Rigs rigs = Rigs.builtIn();
        return rigs.names().stream().map(name -> rigs.find(name).orElseThrow()).toList();
    }
}

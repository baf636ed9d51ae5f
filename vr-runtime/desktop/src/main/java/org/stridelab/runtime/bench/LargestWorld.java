package org.stridelab.runtime.bench;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stridelab.protocols.files.Decimals;
import org.stridelab.protocols.session.Phase;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.world.World;
import org.stridelab.protocols.world.WorldFile;

/**
 * A world at every limit of its format, and a trial in it. A lane leads from the start between rows of pillars, with
 * moving ones that graze the body, and all zones lie over it.
 */
final class LargestWorld {
    static final World WORLD = WorldFile.read("the largest world", file());

    private LargestWorld() {}

    /** Down the lane to a target, and then with a ring back and down again. */
    static TrialSetup trial(Settings settings, long seed) {
        List<Settings> points = IntStream.range(0, 200)
                .mapToObj(
                        point -> new Settings(Map.of("x", 0, "z", -0.3 * Math.abs(point - 100), "timeS", 0.3 * point)))
                .toList();
        return new TrialSetup(
                settings,
                WORLD.sha256(),
                seed,
                List.of(
                        new Phase(
                                "reach",
                                "",
                                Settings.NONE,
                                Map.of("targets", List.of(new Settings(Map.of("x", 0, "z", -30))))),
                        new Phase("chase", "", Settings.NONE, Map.of("points", points))),
                List.of());
    }

    private static String file() {
        return "{'format': 1, 'name': 'largest', 'floor': [%s], 'solids': [%s, %s], 'zones': [%s]}"
                .formatted(
                        each(
                                200,
                                corner -> place(
                                        90 * Math.cos(corner * Math.PI / 100), 90 * Math.sin(corner * Math.PI / 100))),
                        each(
                                950,
                                still -> pillar(
                                        "still " + still,
                                        (still % 2 == 0 ? 1 : -1) * (2 + still % 38 / 2 * 2),
                                        5 - 2 * (still / 38))),
                        each(50, LargestWorld::moving),
                        each(
                                100,
                                zone -> "'type': 'box', 'name': 'zone " + zone + "', " + place(0, -0.3 * zone)
                                        + ", 'widthM': 40, 'depthM': 40, 'yawDeg': 10"))
                .replace('\'', '"');
    }

    private static String moving(int number) {
        double x = number % 2 == 0 ? 0.85 : -0.85;
        double z = -0.6 * number;
        return pillar("moving " + number, x, z) + ", 'path': ["
                + each(100, stop -> "'timeS': " + (stop + 1) / 5.0 + ", " + place(x, z - (stop + 1) % 2 * 0.2)) + "]";
    }

    /** Of all solids, a cylinder has the most triangles. */
    private static String pillar(String name, double x, double z) {
        return "'type': 'cylinder', 'name': '" + name + "', " + place(x, z) + ", 'radiusM': 0.3, 'heightM': 3";
    }

    private static String place(double x, double z) {
        return "'x': " + Decimals.format(x, 2) + ", 'z': " + Decimals.format(z, 2);
    }

    private static String each(int count, IntFunction<String> members) {
        return IntStream.range(0, count).mapToObj(members).collect(Collectors.joining("}, {", "{", "}"));
    }
}

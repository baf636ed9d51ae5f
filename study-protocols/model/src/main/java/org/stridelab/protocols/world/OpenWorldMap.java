package org.stridelab.protocols.world;

import java.util.ArrayList;
import java.util.List;
import org.stridelab.protocols.world.WorldMap.Feature;
import org.stridelab.protocols.world.WorldMap.Form;
import org.stridelab.protocols.world.WorldMap.Style;

/** An open world from above. */
final class OpenWorldMap {
    private static final Style FLOOR = new Style(Form.AREA, 0xE2E7E9, "", "");
    private static final Style ZONE = new Style(Form.AREA, 0xB9DCF0, "Zone", "");
    private static final Style SOLID = new Style(Form.AREA, 0x66757E, "Solid", "");
    private static final Style RAMP = new Style(Form.AREA, 0xA9B4BA, "Ramp", "");
    private static final Style MOVING = new Style(Form.AREA, 0xB0603A, "Moving solid", "");
    private static final Style PATH = new Style(Form.LINE, 0xE3BFA8, "Its path", "");
    private static final Style START = new Style(Form.SQUARE, 0x0F8F84, "Start", "");

    private OpenWorldMap() {}

    static WorldMap of(OpenWorld world) {
        List<Feature> features = new ArrayList<>();
        if (world.floor().exists()) {
            features.add(new Feature(FLOOR, world.floor().corners(), 0, ""));
        }
        world.zones()
                .forEach(zone -> features.add(new Feature(ZONE, zone.volume().outline(), 0, zone.name())));
        for (OpenWorld.Solid solid : world.solids()) {
            if (solid.path().moves()) {
                features.add(new Feature(
                        PATH,
                        solid.path().stops().stream()
                                .map(stop -> new Point(stop.x(), stop.z()))
                                .toList(),
                        0,
                        ""));
            }
            features.add(new Feature(
                    solid.path().moves() ? MOVING : solid.volume().form() == Volume.Form.RAMP ? RAMP : SOLID,
                    solid.volume().outline(),
                    0,
                    ""));
        }
        features.add(new Feature(
                START, List.of(new Point(world.start().x(), world.start().z())), 0, ""));
        return new WorldMap("Map of the world " + world.name() + ": " + world.summary(), features);
    }
}

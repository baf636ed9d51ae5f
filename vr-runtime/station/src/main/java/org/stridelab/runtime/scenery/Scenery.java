package org.stridelab.runtime.scenery;

import java.util.List;
import org.joml.Matrix4f;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.scene.Landscape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** Builds landscapes. */
public final class Scenery {
    private static final double TERRACE_RADIUS_M = 5;

    private Scenery() {}

    public static Landscape of(Course course) {
        List<Footing> footings = Footing.of(course.road());
        Terrain terrain = new Terrain(footings);
        Tiles tiles = new Tiles();
        terrain.addTo(tiles);
        new Roadway(course, terrain, tiles).add();
        course.walls().forEach(wall -> Walls.add(course, wall, tiles));
        for (int index = 0; index <= course.stages(); index++) {
            int colour = index == 0 ? 0x0F8F84 : index == course.stages() ? 0xD6405C : 0x2F6FD0;
            Gate.of(course, course.banners().get(index)).addTo(tiles, terrain, colour);
        }
        Plants plants = new Plants(terrain, tiles);
        plants.addWoods();
        for (Footing footing : footings) {
            for (int side : new int[] {-1, 1, -1, 1}) {
                RoadPoint beside = footing.centre().toRight(side * (footing.halfWidthM() + plants.between(0.5, 7)));
                plants.sow(beside.x() + plants.between(-0.7, 0.7), beside.z() + plants.between(-0.7, 0.7));
            }
        }
        return tiles.build();
    }

    /** Where a participant is between trials: a round terrace at the origin, in a meadow. */
    public static Landscape terrace() {
        Terrain terrain = new Terrain(List.of(new Footing(new RoadPoint(0, 0, 0, 0), TERRACE_RADIUS_M, false)));
        Tiles tiles = new Tiles();
        terrain.addTo(tiles);
        ShapeBuilder floor = tiles.near(0, 0);
        floor.colour(0xC9C4B8).lathe(24, TERRACE_RADIUS_M, -1, TERRACE_RADIUS_M, 0);
        for (int ring = 0; ring < 10; ring++) {
            int colour = ring == 0 || ring == 9 ? 0x2FA396 : ring % 2 == 0 ? 0xE6DFCF : 0xDAD2BF;
            floor.colour(colour).lathe(24, TERRACE_RADIUS_M * (ring + 1) / 10, 0, TERRACE_RADIUS_M * ring / 10, 0);
        }
        Plants plants = new Plants(terrain, tiles);
        plants.addWoods();
        for (int i = 0; i < 480; i++) {
            plants.sow(plants.between(-20, 20), plants.between(-20, 20));
        }
        return tiles.build();
    }

    /** Moves a placement to a point of the road, with -z along it. */
    public static Matrix4f standOn(RoadPoint point, Matrix4f place) {
        return place.translate((float) point.x(), (float) point.y(), (float) point.z())
                .rotateY((float) point.yaw());
    }
}

package org.stridelab.runtime.physics;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.Point;
import org.stridelab.protocols.world.Volume;
import org.stridelab.runtime.locomotion.Surface;

/** An open world's solid surfaces as triangles, whose corners run anticlockwise seen from outside. */
final class OpenWorldMesh {
    private OpenWorldMesh() {}

    /** Three corners for each triangle that stands still, by surface. */
    static Map<Surface, List<Vector3dc>> of(OpenWorld world) {
        Map<Surface, List<Vector3dc>> corners = new EnumMap<>(Surface.class);
        corners.put(
                Surface.ROAD,
                world.floor().triangles().stream().map(corner -> at(corner, 0)).toList());
        corners.put(
                Surface.WALL,
                world.solids().stream()
                        .filter(solid -> !solid.path().moves())
                        .flatMap(solid -> of(solid.volume()).stream())
                        .toList());
        corners.values().removeIf(List::isEmpty);
        return corners;
    }

    static List<Vector3dc> of(Volume volume) {
        List<Vector3dc> low =
                volume.outline().stream().map(corner -> at(corner, volume.y())).toList();
        List<Vector3dc> high = volume.outline().stream()
                .map(corner -> at(corner, volume.topY(corner.x(), corner.z())))
                .toList();
        List<Vector3dc> corners = new ArrayList<>();
        for (int i = 0; i < low.size(); i++) {
            int next = (i + 1) % low.size();
            add(corners, low.get(i), low.get(next), high.get(next));
            add(corners, low.get(i), high.get(next), high.get(i));
            add(corners, high.get(0), high.get(i), high.get(next));
            add(corners, low.get(0), low.get(next), low.get(i));
        }
        return corners;
    }

    /** Leaves out a triangle without an area, such as those at a ramp's foot. */
    private static void add(List<Vector3dc> corners, Vector3dc a, Vector3dc b, Vector3dc c) {
        if (b.sub(a, new Vector3d()).cross(c.sub(a, new Vector3d())).length() > 1e-8) {
            corners.addAll(List.of(a, b, c));
        }
    }

    private static Vector3dc at(Point point, double y) {
        return new Vector3d(point.x(), y, point.z());
    }
}

package org.stridelab.runtime.scene;

import java.util.List;
import org.stridelab.protocols.world.SceneryStyle;
import org.stridelab.protocols.world.TimedPath;

/**
 * A world as it is seen. Only what stands still casts shadows.
 *
 * @param tiles what stands still, in squares of the map, so that those out of sight need not be drawn
 */
public record Landscape(List<Shape> tiles, List<Moving> moving, SceneryStyle style, boolean hasShadows) {
    /** A shape that is built at the first point of its path. */
    public record Moving(Shape shape, TimedPath path) {}

    public static final Landscape NONE = new Landscape(List.of(), List.of(), SceneryStyle.FULL, false);

    /** Adds what moves, as it is so long after the trial began. */
    public void addMoving(Scene scene, double timeS) {
        for (int i = 0; i < moving.size(); i++) {
            TimedPath.Stop first = moving.get(i).path.stops().get(0);
            TimedPath.Stop now = moving.get(i).path.at(timeS);
            scene.add(Scene.Layer.SOLID, moving.get(i).shape, Colours.UNTINTED)
                    .translate((float) (now.x() - first.x()), (float) (now.y() - first.y()), (float)
                            (now.z() - first.z()));
        }
    }
}

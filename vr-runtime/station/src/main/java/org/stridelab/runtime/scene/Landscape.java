package org.stridelab.runtime.scene;

import java.util.List;

/**
 * All that stands still, and casts shadows.
 *
 * @param tiles squares of the map, so that those out of sight need not be drawn
 */
public record Landscape(List<Shape> tiles) {
    public static final Landscape NONE = new Landscape(List.of());

    public Landscape {
        tiles = List.copyOf(tiles);
    }
}

package org.stridelab.runtime.scenery;

import java.util.List;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.stridelab.protocols.world.OpenWorld;
import org.stridelab.protocols.world.Volume;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.ShapeBuilder;

/** Solids as they are seen: courses of blocks, which show a face's distance and motion where one colour would not. */
final class Blocks {
    private static final int MAX_ACROSS = 60;

    private Blocks() {}

    static ShapeBuilder add(ShapeBuilder builder, OpenWorld.Solid solid, double blockM) {
        Volume volume = solid.volume();
        List<Vector3fc> low = volume.outline().stream()
                .map(corner -> Paving.at(corner, volume.y()))
                .toList();
        List<Vector3fc> high = volume.outline().stream()
                .map(corner -> Paving.at(corner, volume.topY(corner.x(), corner.z())))
                .toList();
        int top = Colours.shade(solid.colour(), 0.08);
        if (volume.form() == Volume.Form.CYLINDER) {
            int drums = Math.min(12, (int) Math.ceil(volume.heightM() / blockM));
            builder.place()
                    .translate((float) volume.x(), (float) volume.y(), (float) volume.z())
                    .rotateY((float) volume.yaw());
            double radiusM = volume.widthM() / 2;
            for (int drum = 0; drum < drums; drum++) {
                builder.colour(Colours.shade(solid.colour(), drum % 2 * -0.07), 0.15)
                        .lathe(
                                low.size(),
                                radiusM,
                                volume.heightM() * drum / drums,
                                radiusM,
                                volume.heightM() * (drum + 1) / drums);
            }
            return builder.colour(top)
                    .lathe(low.size(), 0, 0, radiusM, 0)
                    .lathe(low.size(), radiusM, volume.heightM(), 0, volume.heightM());
        }
        for (int i = 0; i < 4; i++) {
            addFace(
                    builder,
                    solid.colour(),
                    blockM,
                    low.get(i),
                    low.get((i + 1) % 4),
                    high.get((i + 1) % 4),
                    high.get(i));
        }
        addFace(builder, top, blockM, high.get(0), high.get(1), high.get(2), high.get(3));
        return builder.quad(low.get(3), low.get(2), low.get(1), low.get(0));
    }

    /** Its corners run anticlockwise from the lower left. */
    static void addFace(ShapeBuilder builder, int colour, double blockM, Vector3fc... corners) {
        int blocks = Math.min(MAX_ACROSS, (int) Math.ceil(corners[0].distance(corners[1]) / blockM));
        int rows = Math.min(MAX_ACROSS, (int)
                Math.ceil(Math.max(corners[0].distance(corners[3]), corners[1].distance(corners[2])) / (blockM / 2)));
        int pattern = (int) (7 * corners[0].x() + 13 * corners[0].z());
        for (int row = 0; row < rows; row++) {
            double shift = blocks > 1 ? row % 2 * 0.5 : 0;
            float lower = (float) row / rows;
            float upper = (row + 1f) / rows;
            for (int block = 0; block <= blocks; block++) {
                float left = (float) Math.max(0, block - shift) / blocks;
                float right = (float) Math.min(blocks, block + 1 - shift) / blocks;
                builder.colour(Colours.shade(colour, (Noise.at(pattern + block, row) - 0.6) * 0.2), 0.15)
                        .quad(
                                on(corners, left, lower),
                                on(corners, right, lower),
                                on(corners, right, upper),
                                on(corners, left, upper));
            }
        }
    }

    private static Vector3fc on(Vector3fc[] corners, float across, float up) {
        return corners[0]
                .lerp(corners[1], across, new Vector3f())
                .lerp(corners[3].lerp(corners[2], across, new Vector3f()), up);
    }
}

package org.stridelab.runtime.scenery;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.joml.Vector3fc;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;

/** Mountains and clouds. They keep their distance and never move, so they give direction but no sense of motion. */
final class Horizon {
    private Horizon() {}

    static Shape build() {
        ShapeBuilder builder = new ShapeBuilder();
        Random chance = new Random(4);
        for (int peak = 0; peak < 34; peak++) {
            boolean far = peak % 2 == 0;
            double heightM = far ? 190 + 130 * chance.nextDouble() : 110 + 70 * chance.nextDouble();
            builder.place()
                    .rotateY((float) (2 * Math.PI * (peak + chance.nextDouble()) / 34))
                    .translate(0, -30, far ? -1300 : -1020)
                    .rotateY(chance.nextFloat() * 6);
            addMountain(builder, heightM, Colours.mix(far ? 0x7C9CC6 : 0x6E9FA6, Colours.HAZE, 0.42), chance);
        }
        for (int cloud = 0; cloud < 16; cloud++) {
            float direction = (float) (2 * Math.PI * (cloud + 0.8 * chance.nextDouble()) / 16);
            float heightM = 270 + 330 * chance.nextFloat();
            float sizeM = 26 + 20 * chance.nextFloat();
            for (int puff = -2; puff <= 2; puff++) {
                float radiusM = sizeM * (1.25f - 0.3f * Math.abs(puff) + 0.3f * chance.nextFloat());
                builder.place()
                        .rotateY(direction)
                        .translate(puff * sizeM, heightM + 0.35f * radiusM, -900 + 30 * chance.nextFloat())
                        .scale(1.15f * radiusM, 0.68f * radiusM, radiusM)
                        .rotateY(chance.nextFloat() * 6);
                builder.colour(Colours.WHITE, 0.8).ball(7);
            }
        }
        return builder.build();
    }

    private static void addMountain(ShapeBuilder builder, double heightM, int rock, Random chance) {
        List<Vector3fc> foot = new ArrayList<>();
        List<Vector3fc> shoulder = new ArrayList<>();
        for (int side = 0; side < 7; side++) {
            double angle = 2 * Math.PI * side / 7;
            double radiusM = heightM * (1.15 + 0.5 * chance.nextDouble());
            double share = 0.17 + 0.14 * chance.nextDouble();
            foot.add(ShapeBuilder.point(radiusM * Math.cos(angle), 0, -radiusM * Math.sin(angle)));
            shoulder.add(ShapeBuilder.point(
                    0.85 * share * radiusM * Math.cos(angle),
                    heightM * (1 - share),
                    -0.85 * share * radiusM * Math.sin(angle)));
        }
        builder.colour(rock, 0.7).band(foot, shoulder);
        builder.colour(heightM > 215 ? 0xF4F9FD : rock, 0.7)
                .band(shoulder, Collections.nCopies(7, ShapeBuilder.point(0, heightM, 0)));
    }
}

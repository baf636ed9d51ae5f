package org.stridelab.runtime.scenery;

import org.joml.Vector3fc;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.scene.ShapeBuilder;

/**
 * The arch that carries a banner.
 *
 * @param foot the middle of the line between its posts
 */
public record Gate(RoadPoint foot, double widthM) {
    public static final float HEIGHT_M = 10.7f;

    /** The banner hangs from the top down by this much, and is this thick. */
    public static final float BANNER_HEIGHT_M = 2.6f;

    public static final float BANNER_DEPTH_M = 0.5f;

    private static final double POST_M = 0.8;
    private static final int[] BUNTING = {0xFFFFFF, 0xF7C531, 0xE5533F, 0x3D9BE0};

    public static Gate of(Course course, Course.Banner banner) {
        return new Gate(course.road().pointAt(banner.alongM()).toRight(banner.rightM()), course.widthM(banner));
    }

    void addTo(Tiles tiles, Terrain terrain, int colour) {
        ShapeBuilder gate = tiles.on(foot);
        double underside = HEIGHT_M - BANNER_HEIGHT_M;
        double innerM = widthM - 2 * POST_M;
        for (int side = -1; side <= 1; side += 2) {
            double x = side * (widthM - POST_M) / 2;
            RoadPoint post = foot.toRight(x);
            double sunkM = Math.max(0, post.y() - terrain.heightAt(post.x(), post.z())) + 1;
            gate.colour(0xF7F5EF, 0.2).box(x, (HEIGHT_M + 1.6) / 2, 0, POST_M, HEIGHT_M - 1.6, POST_M);
            gate.colour(colour, 0.2).box(x, (1.6 - sunkM) / 2, 0, POST_M + 0.2, 1.6 + sunkM, POST_M + 0.2);
        }
        gate.colour(colour, 0.6)
                .box(0, underside + BANNER_HEIGHT_M / 2, 0, innerM, BANNER_HEIGHT_M - 0.3, BANNER_DEPTH_M);
        gate.colour(0xF7F5EF, 0.4).box(0, underside + 0.075, 0, innerM, 0.15, BANNER_DEPTH_M + 0.1);
        gate.box(0, HEIGHT_M - 0.075, 0, innerM, 0.15, BANNER_DEPTH_M + 0.1);
        int flags = (int) (innerM / 0.9);
        for (int flag = 0; flag < flags; flag++) {
            double x = innerM * ((flag + 0.5) / flags - 0.5);
            Vector3fc left = ShapeBuilder.point(x - 0.38, underside, 0);
            Vector3fc right = ShapeBuilder.point(x + 0.38, underside, 0);
            Vector3fc tip = ShapeBuilder.point(x, underside - 0.85, 0);
            gate.colour(BUNTING[flag % BUNTING.length], 0.6)
                    .triangle(left, tip, right)
                    .triangle(right, tip, left);
        }
    }
}

package org.stridelab.runtime.tasks.parkour;

import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.course.Road;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.ShapeBuilder;

/** The running stage's coins spin, and later ones, which do not count yet, are pale. */
final class CoinsView {
    private static final float SIGHT_M = 260;
    private static final float SIZE_M = 1.25f;
    private static final int SHADOW = Colours.tint(0x101828, 0.26);
    private static final int PALE = Colours.tint(Colours.WHITE, 0.35);

    /** The shadow is null where there is no road below. */
    private record Placed(
            int stage, Vector3fc centre, @Nullable Matrix4fc shadow) {}

    private final List<Placed> coins;

    CoinsView(Course course) {
        coins = course.coins().stream().map(coin -> place(coin, course.road())).toList();
    }

    /** Each kind is added in one run, which makes it one draw. */
    void draw(Parkour lap, Vector3fc eye, double timeS, Scene scene) {
        int stage = Math.max(1, lap.stage());
        for (int index = 0; index < coins.size(); index++) {
            Placed coin = coins.get(index);
            if (coin.stage() == stage && isInSight(coin, eye) && !lap.coins().isTaken(index)) {
                scene.add(Scene.Layer.SOLID, LapShapes.COIN, Colours.UNTINTED)
                        .translate(coin.centre())
                        .rotateY((float) ((2.2 * timeS + 0.6 * index) % Math.PI))
                        .scale(SIZE_M);
            }
        }
        for (int index = 0; index < coins.size(); index++) {
            Placed coin = coins.get(index);
            Matrix4fc shadow = coin.shadow();
            if (shadow != null
                    && coin.stage() == stage
                    && isInSight(coin, eye)
                    && !lap.coins().isTaken(index)) {
                scene.add(Scene.Layer.GLASS, Props.DISC, SHADOW).set(shadow);
            }
        }
        drawLater(stage, eye, scene);
    }

    private void drawLater(int stage, Vector3fc eye, Scene scene) {
        for (int index = coins.size() - 1; index >= 0; index--) {
            Placed coin = coins.get(index);
            if (coin.stage() > stage && isInSight(coin, eye)) {
                scene.add(Scene.Layer.GLASS, LapShapes.COIN, PALE)
                        .translate(coin.centre())
                        .rotateY((float) Math.atan2(
                                eye.x() - coin.centre().x(),
                                eye.z() - coin.centre().z()))
                        .scale(SIZE_M);
            }
        }
    }

    private static boolean isInSight(Placed coin, Vector3fc eye) {
        return coin.centre().distance(eye) < SIGHT_M;
    }

    private static Placed place(Course.Coin coin, Road road) {
        RoadPoint foot = road.pointAt(coin.alongM()).toRight(coin.rightM());
        RoadPiece piece = road.pieceAt(coin.alongM());
        boolean overRoad = !piece.gap() && Math.abs(coin.rightM()) < piece.widthM() / 2 - 0.5;
        Matrix4f shadow = Props.standOn(foot, new Matrix4f())
                .translate(0, 0.04f, 0)
                .rotateX((float) Math.atan2(piece.riseM(), piece.lengthM()))
                .scale(0.5f);
        return new Placed(
                coin.stage(),
                ShapeBuilder.point(foot.x(), foot.y() + coin.aboveM(), foot.z()),
                overRoad ? shadow : null);
    }
}

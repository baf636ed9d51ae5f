package org.stridelab.runtime.tasks.parkour;

import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.stridelab.runtime.locomotion.BodyView;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Rods;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Workplace;

/** The practice table, its things, and a mat to stand on. */
final class TableView {
    private static final int WOOD = Colours.tint(0xC99A66, 1);
    private static final int METAL = Colours.tint(0x8FA0B2, 1);
    private static final int[] COLOURS = {0x2F8BFF, 0xFFD23C, 0x2FC46B, 0xB065F0, 0xF0453A};
    private static final float TOP_M = 0.75f;
    private static final float SIGHT_M = 80;
    private static final float WITHIN_REACH_M = 1.2f;

    private final Picture sign;
    private final Matrix4f stand = new Matrix4f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TableView(Assets assets) {
        sign = assets.label("run.table", 0.1f);
    }

    void draw(Workplace table, BodyView body, Scene scene) {
        double awayM = body.groundPoint().distance(table.stand().position());
        if (awayM > SIGHT_M) {
            return;
        }
        stand.translationRotate(
                from.set(table.stand().position()), turn.set(table.stand().orientation()));
        drawFurniture(scene);
        for (int index = 0; index < PracticeTable.ITEMS.size(); index++) {
            PracticeTable.Item item = PracticeTable.ITEMS.get(index);
            Graspable thing = table.things().get(index);
            boolean cube = item.kind() == PracticeTable.Kind.CUBE;
            scene.add(
                            Scene.Layer.SOLID,
                            cube ? Props.CUBE : Props.BALL,
                            Colours.tint(Colours.shade(COLOURS[index], thing.holder() == null ? 0 : 0.35), 1))
                    .translationRotate(
                            from.set(thing.pose().position()),
                            turn.set(thing.pose().orientation()))
                    .scale((float) item.sizeM() * (cube ? 2 : 1));
            if (awayM < WITHIN_REACH_M) {
                scene.reachables().add().set(from);
            }
        }
        scene.add(Scene.Layer.GLASS, sign, Colours.UNTINTED).set(stand).translate(0, 1.68f, -1.1f);
    }

    private void drawFurniture(Scene scene) {
        scene.add(Scene.Layer.SOLID, Props.CUBE, Colours.tint(0x385573, 1))
                .set(stand)
                .translate(0, 0.01f, 0.05f)
                .scale(0.9f, 0.03f, 0.7f);
        scene.add(Scene.Layer.SOLID, Props.CUBE, WOOD)
                .set(stand)
                .translate(0, TOP_M - 0.02f, -0.68f)
                .scale(1.45f, 0.04f, 0.64f);
        for (int leg = 0; leg < 4; leg++) {
            scene.add(Scene.Layer.SOLID, Props.CUBE, WOOD)
                    .set(stand)
                    .translate(leg % 2 == 0 ? -0.66f : 0.66f, TOP_M / 2 - 0.02f, leg < 2 ? -0.42f : -0.94f)
                    .scale(0.05f, TOP_M - 0.04f, 0.05f);
        }
        for (int index = 0; index < PracticeTable.ITEMS.size(); index++) {
            PracticeTable.Item item = PracticeTable.ITEMS.get(index);
            drawPost(item.home(), (float) item.sizeM(), scene);
            if (item.kind() == PracticeTable.Kind.KNOB) {
                drawPost(PracticeTable.RAIL_END, 0, scene);
                Rods.add(
                        scene,
                        Scene.Layer.SOLID,
                        Props.CUBE,
                        METAL,
                        stand.transformPosition(from.set(item.home())),
                        stand.transformPosition(to.set(PracticeTable.RAIL_END)),
                        0.018f);
            }
        }
    }

    private void drawPost(Vector3dc top, float shortByM, Scene scene) {
        from.set(top).y = TOP_M;
        to.set(top).y -= shortByM;
        Rods.add(
                scene,
                Scene.Layer.SOLID,
                Props.CUBE,
                METAL,
                stand.transformPosition(from),
                stand.transformPosition(to),
                0.022f);
    }
}

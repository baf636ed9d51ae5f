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
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.task.Graspable;
import org.stridelab.runtime.task.Workplace;

/** The practice table, its things, and a mat to stand on. */
final class TableView {
    private static final int WOOD = 0xC99A66;
    private static final int METAL = 0x8FA0B2;
    private static final int[] COLOURS = {0x2F8BFF, 0xFFD23C, 0x2FC46B, 0xB065F0, 0xF0453A};
    private static final float TOP_M = 0.75f;
    private static final float SIGHT_M = 80;
    private static final float WITHIN_REACH_M = 1.2f;
    private static final Shape FURNITURE = furniture();

    private final Picture sign;
    private final Matrix4f stand = new Matrix4f();
    private final Vector3f from = new Vector3f();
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
        scene.add(Scene.Layer.SOLID, FURNITURE, Colours.UNTINTED).set(stand);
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
                scene.addReachable().set(from);
            }
        }
        scene.show(Scene.Layer.GLASS, sign, stand).translate(0, 1.68f, -1.1f);
    }

    private static Shape furniture() {
        ShapeBuilder table = new ShapeBuilder().colour(0x385573, 0.15).box(0, 0.01, 0.05, 0.9, 0.03, 0.7);
        table.colour(WOOD, 0.15).box(0, TOP_M - 0.02, -0.68, 1.45, 0.04, 0.64);
        for (int leg = 0; leg < 4; leg++) {
            table.box(leg % 2 == 0 ? -0.66 : 0.66, TOP_M / 2 - 0.02, leg < 2 ? -0.42 : -0.94, 0.05, TOP_M - 0.04, 0.05);
        }
        table.colour(METAL, 0.15);
        for (PracticeTable.Item item : PracticeTable.ITEMS) {
            addPost(table, item.home(), item.sizeM());
            if (item.kind() == PracticeTable.Kind.KNOB) {
                addPost(table, PracticeTable.RAIL_END, 0);
                Vector3f home = new Vector3f().set(item.home());
                Props.rod(table.place(), home, new Vector3f().set(PracticeTable.RAIL_END), 0.018f);
                table.box(0, 0, 0, 1, 1, 1).place();
            }
        }
        return table.build();
    }

    private static void addPost(ShapeBuilder table, Vector3dc top, double shortByM) {
        double heightM = top.y() - shortByM - TOP_M;
        table.box(top.x(), TOP_M + heightM / 2, top.z(), 0.022, heightM, 0.022);
    }
}

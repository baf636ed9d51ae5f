package org.stridelab.runtime.techniques.cart;

import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.stridelab.protocols.course.RoadPiece;
import org.stridelab.runtime.locomotion.OnRoad;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.scene.Shape;
import org.stridelab.runtime.scene.ShapeBuilder;
import org.stridelab.runtime.scene.Sight;

/** The cart's deck, which shows its heading wherever the passenger looks. */
final class CartView implements Look {
    private static final Shape DECK = new ShapeBuilder()
            .colour(0x2C4560, 0.15)
            .box(0, 0, -0.25, 1.1, 0.05, 1.5)
            .colour(0xE8EDF2, 0.15)
            .box(-0.55, 0.05, -0.25, 0.05, 0.15, 1.5)
            .box(0.55, 0.05, -0.25, 0.05, 0.15, 1.5)
            .build();

    private final Cart cart;
    private final Vector3f inWorld = new Vector3f();
    private final Matrix4f deck = new Matrix4f();

    CartView(Cart cart) {
        this.cart = cart;
    }

    @Override
    public void draw(Sight sight, Scene scene) {
        if (sight.isAtWork()) {
            return;
        }
        OnRoad road = sight.surroundings().road();
        RoadPiece piece =
                road == null ? null : road.course().road().pieceAt(road.place().alongM());
        inWorld.set(cart.seat()).y = (float) sight.body().underHead().y();
        // It stays level, and so must float clear of a slope.
        float clearM = 0.06f + (piece == null ? 0 : 0.9f * (float) Math.abs(piece.riseM() / piece.lengthM()));
        deck.translation(scene.rig().transformPosition(inWorld))
                .rotateY((float) cart.headingYaw(sight.body()))
                .translate(0, clearM, 0);
        scene.add(Scene.Layer.SOLID, DECK, Colours.UNTINTED).set(deck);
        scene.add(Scene.Layer.SOLID, Props.ARROW, Colours.tint(0x4FE0CB, 1))
                .set(deck)
                .translate(0, 0.03f, -1)
                .scale(0.575f, 1, 1.1f);
    }
}

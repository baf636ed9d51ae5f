package org.stridelab.runtime.scene;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.settings.Handling;

/** One frame's content. It is filled anew for each frame, and reuses its items so that this makes no garbage. */
public final class Scene {
    /** In the order of drawing. */
    public enum Layer {
        SOLID,
        /** Placed relative to the eye, and so infinitely far away. */
        SKY,
        /** Translucent; drawn in the order of adding. */
        GLASS,
        /** In front of the world and its veil, whatever their distance. */
        FRONT
    }

    /** A shape or a picture. Neighbours with the same shape are drawn in one call. */
    public static final class Item {
        private final Matrix4f place = new Matrix4f();
        private Layer layer = Layer.SOLID;
        private @Nullable Shape shape;
        private @Nullable Picture picture;
        private int tint;

        private Item() {}

        public Layer layer() {
            return layer;
        }

        public @Nullable Shape shape() {
            return shape;
        }

        public @Nullable Picture picture() {
            return picture;
        }

        public Matrix4fc place() {
            return place;
        }

        public int tint() {
            return tint;
        }
    }

    private final List<Item> items = new ArrayList<>();
    private final Matrix4f rig = new Matrix4f();
    private final List<Vector3f> reachables = new ArrayList<>();
    private int count;
    private int reachableCount;
    private Landscape landscape = Landscape.NONE;
    private float veil;
    private float aperture = 1;
    private float feathering;
    private boolean pointing;
    private Handling.@Nullable Control clicked;

    public void clear() {
        count = 0;
        veil = 0;
        aperture = 1;
        pointing = false;
        clicked = null;
        reachableCount = 0;
    }

    /** Stands the tracking space in a landscape. */
    public void setWorld(Landscape newLandscape, Matrix4fc newRig) {
        landscape = newLandscape;
        rig.set(newRig);
    }

    /** Adds a shape at the world's origin, and returns its placement to be moved, turned and scaled. */
    public Matrix4f add(Layer layer, Shape shape, int tint) {
        return next(layer, shape, null, tint);
    }

    public Matrix4f add(Layer layer, Picture picture, int tint) {
        return next(layer, null, picture, tint);
    }

    /** Adds a picture as it was painted, at a placement, and returns a copy of that to be moved further. */
    public Matrix4f show(Layer layer, Picture picture, Matrix4fc place) {
        return add(layer, picture, Colours.UNTINTED).set(place);
    }

    /** Darkens the world, from 0 for not at all to 1; the darkest wish holds. */
    public void veil(double darkness) {
        veil = Math.max(veil, (float) Math.min(1, darkness));
    }

    /** Blacks out the edge of the view. The aperture is the sine of its angle from the gaze, and the middle of a soft band. */
    public void narrow(double newAperture, double newFeathering) {
        aperture = (float) newAperture;
        feathering = (float) newFeathering;
    }

    /** 1 while the view is open. */
    public float aperture() {
        return aperture;
    }

    public float feathering() {
        return feathering;
    }

    /** Says that buttons wait to be pointed at, for which a desktop frees the mouse. */
    public void askForPointer() {
        pointing = true;
    }

    /** Says that a task waits for this control, which a desktop then works with the mouse button. Null for none. */
    public void askForClick(Handling.@Nullable Control control) {
        clicked = control;
    }

    public Handling.@Nullable Control wantsClick() {
        return clicked;
    }

    public Landscape landscape() {
        return landscape;
    }

    /** From tracking space to the world. */
    public Matrix4fc rig() {
        return rig;
    }

    public int itemCount() {
        return count;
    }

    public Item item(int index) {
        return items.get(Objects.checkIndex(index, count));
    }

    public float darkness() {
        return veil;
    }

    public boolean wantsPointer() {
        return pointing;
    }

    /** Adds a point in the world that a hand can touch or grab just now, and returns it to be set. A mouse takes its depth from these. */
    public Vector3f addReachable() {
        if (reachableCount == reachables.size()) {
            reachables.add(new Vector3f());
        }
        return reachables.get(reachableCount++);
    }

    public int reachableCount() {
        return reachableCount;
    }

    public Vector3fc reachable(int index) {
        return reachables.get(Objects.checkIndex(index, reachableCount));
    }

    private Matrix4f next(Layer layer, @Nullable Shape shape, @Nullable Picture picture, int tint) {
        if (count == items.size()) {
            items.add(new Item());
        }
        Item item = items.get(count++);
        item.layer = layer;
        item.shape = shape;
        item.picture = picture;
        item.tint = tint;
        return item.place.identity();
    }
}

package org.stridelab.runtime.view;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.panels.Answer;
import org.stridelab.runtime.panels.Panel;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Picture;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;

/** Shows a panel, and tells which button or key a hand has touched, or pointed at and pulled its trigger. */
public final class PanelView {
    /** What a panel says, and what can be pressed on it. Both are empty while none is shown. */
    public record Contents(String words, List<Target> targets) {}

    /** A button by its words, or a question's key as "key 0" and so on, with its centre in tracking space. */
    public record Target(String label, boolean isKey, double x, double y, double z) {}

    private static final float TOUCH_DEPTH_M = 0.08f;
    /** How far a ray may stray from a key that stays lit: a hand trembles, and jerks as it squeezes the trigger. */
    private static final float TREMOR_M = 0.004f;

    private static final float JERK_M = 0.02f;
    private static final int RAY = Colours.tint(0x4FE0CB, 0.85);

    private final PanelPlace place = new PanelPlace();
    private final Matrix4f toPanel = new Matrix4f();
    private final Matrix4f inWorld = new Matrix4f();
    private final Vector3f spot = new Vector3f();
    private final Vector3f direction = new Vector3f();
    /** For each hand. A trigger that is held, or a hand that is there, when a panel appears was meant for something else. */
    private final boolean[] pulling = {true, true};

    private final boolean[] touching = {true, true};
    private final boolean[] squeezing = new boolean[2];
    /** The place among the panel's keys of the one that each hand has lit, or -1. */
    private final int[] aimedAt = {-1, -1};

    private final KeyFocus focus = new KeyFocus();

    private @Nullable Panel current;
    private Device presser = Device.RIGHT_HAND;
    private int key;

    /** Null stands for no panel, and for no answer. */
    public @Nullable Answer update(@Nullable Panel panel, Tracking tracking, Scene scene) {
        current = panel;
        if (panel == null) {
            place.forget();

            focus.forget();
            Arrays.fill(pulling, true);
            Arrays.fill(touching, true);
            return null;
        }
        Matrix4fc pose = place.follow(tracking);
        pose.invertAffine(toPanel);
        scene.rig().mul(pose, inWorld);
        draw(panel.picture(), 0, panel.centreYM(), scene);
        for (int index = 0; index < panel.patches().size(); index++) {
            Panel.Patch patch = panel.patches().get(index);
            draw(patch.picture(), patch.xM(), patch.yM(), scene);
        }
        scene.askForPointer();
        Answer answer = tracking.has(Tracking.Signal.CONFIRM)
                ? panel.mainAnswer()
                : tracking.has(Tracking.Signal.MENU) ? panel.menuAnswer() : null;
        if (answer == null && tracking.gamepad() != null) {
            Panel.Button lit = focus.follow(panel, tracking);
            light(lit, scene);
            answer = tracking.has(Tracking.Signal.PRESS) ? press(lit) : null;
        }
        for (int hand = 0; hand < Device.HANDS.size(); hand++) {
            Answer touched = touch(panel, hand, tracking);
            Answer chosen = point(panel, hand, tracking, scene);
            if (answer == null && (touched != null || chosen != null)) {
                answer = touched != null ? touched : chosen;
                presser = Device.HANDS.get(hand);
            }
        }
        return answer;
    }

    /** Of the last frame. */
    public Contents contents() {
        if (current == null) {
            return new Contents("", List.of());
        }
        return new Contents(
                current.picture().words(),
                Stream.concat(
                                current.keys().stream()
                                        .map(one -> target("key " + one.number(), true, one.xM(), one.yM())),
                                current.buttons().stream()
                                        .map(one -> target(one.lit().words(), false, one.xM(), 0)))
                        .toList());
    }

    private Target target(String label, boolean isKey, float xM, float yM) {
        Vector3f at = toPanel.invertAffine(new Matrix4f()).transformPosition(new Vector3f(xM, yM, 0));
        return new Target(label, isKey, at.x, at.y, at.z);
    }

    /** The hand that gave the last answer. */
    public Device presser() {
        return presser;
    }

    /** The number of the key, where the last answer was {@link Answer#KEY}. */
    public int key() {
        return key;
    }

    private @Nullable Answer touch(Panel panel, int hand, Tracking tracking) {
        Device device = Device.HANDS.get(hand);
        toPanel.transformPosition(tracking.pose(device).getTranslation(spot));
        boolean before = touching[hand];
        // A hand must come from the front, so one that is drawn back through the panel presses nothing.
        touching[hand] = !tracking.sample().isTracked(device)
                || place.isGliding()
                || spot.z < TOUCH_DEPTH_M + (before ? 0.02f : 0);
        boolean arrived =
                !before && spot.z < TOUCH_DEPTH_M && tracking.sample().isTracked(device) && !place.isGliding();
        return arrived ? press(buttonAtSpot(panel, indexAtSpot(panel.keys()))) : null;
    }

    private @Nullable Answer point(Panel panel, int hand, Tracking tracking, Scene scene) {
        Device device = Device.HANDS.get(hand);
        Matrix4fc aim = tracking.aim(device);
        boolean before = pulling[hand];
        pulling[hand] = aim == null || tracking.sample().axis(device.trigger()) > (before ? 0.3 : 0.6);
        float marginM = squeezing[hand] ? JERK_M : TREMOR_M;
        squeezing[hand] = !pulling[hand] && tracking.sample().axis(device.trigger()) > 0.08;
        if (aim == null || panel.buttons().isEmpty()) {
            return null;
        }
        toPanel.transformPosition(aim.getTranslation(spot));
        toPanel.transformDirection(aim.transformDirection(direction.set(0, 0, -1)));
        float lengthM = direction.z < 0 && spot.z > 0 ? -spot.z / direction.z : Float.NaN;
        spot.fma(lengthM, direction);
        boolean hits = panel.holds(spot.x, spot.y);
        Panel.Button aimed = aim(panel, hand, marginM);
        light(aimed, scene);
        drawRay(aim, hits ? lengthM : 0.4f, hits, tracking, scene);
        return pulling[hand] && !before ? press(aimed) : null;
    }

    /** The key that a hand was on keeps it while the ray stays within the margin. */
    private Panel.@Nullable Button aim(Panel panel, int hand, float marginM) {
        List<Panel.Button> keys = panel.keys();
        int earlier = aimedAt[hand];
        boolean stays =
                earlier >= 0 && earlier < keys.size() && keys.get(earlier).holds(spot.x, spot.y, marginM);
        aimedAt[hand] = stays ? earlier : indexAtSpot(keys);
        return buttonAtSpot(panel, aimedAt[hand]);
    }

    private @Nullable Answer press(Panel.@Nullable Button button) {
        if (button == null) {
            return null;
        }
        key = button.answer() == Answer.KEY ? button.number() : key;
        return button.answer();
    }

    private void light(Panel.@Nullable Button button, Scene scene) {
        if (button != null) {
            draw(button.lit(), button.xM(), button.yM(), scene);
        }
    }

    private void draw(Picture picture, float xM, float yM, Scene scene) {
        scene.show(Scene.Layer.FRONT, picture, inWorld).translate(xM, yM, 0);
    }

    private void drawRay(Matrix4fc aim, float lengthM, boolean hits, Tracking tracking, Scene scene) {
        // A ray from the eye is the mouse, which has its own cursor.
        if (aim.getTranslation(direction).distance(tracking.pose(Device.HEAD).getTranslation(spot)) > 0.01f) {
            scene.add(Scene.Layer.FRONT, Props.BLOCK, RAY)
                    .set(scene.rig())
                    .mul(aim)
                    .translate(0, 0, -lengthM / 2)
                    .scale(0.003f, 0.003f, lengthM);
            scene.add(Scene.Layer.FRONT, Props.BALL, RAY)
                    .set(scene.rig())
                    .mul(aim)
                    .translate(0, 0, -lengthM)
                    .scale(hits ? 0.007f : 0.002f);
        }
    }

    /** The key with this index, or for -1 the row's button there. */
    private Panel.@Nullable Button buttonAtSpot(Panel panel, int keyIndex) {
        List<Panel.Button> among = keyIndex < 0 ? panel.buttons() : panel.keys();
        int index = keyIndex < 0 ? indexAtSpot(among) : keyIndex;
        return index < 0 ? null : among.get(index);
    }

    private int indexAtSpot(List<Panel.Button> buttons) {
        for (int index = 0; index < buttons.size(); index++) {
            if (buttons.get(index).holds(spot.x, spot.y, 0)) {
                return index;
            }
        }
        return -1;
    }
}

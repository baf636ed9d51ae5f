package org.stridelab.runtime.desktop;

import static org.lwjgl.glfw.GLFW.GLFW_KEY_A;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_D;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_LEFT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_R;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_RIGHT;
import static org.lwjgl.glfw.GLFW.GLFW_KEY_SPACE;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_LEFT;
import static org.lwjgl.glfw.GLFW.GLFW_MOUSE_BUTTON_RIGHT;
import static org.lwjgl.glfw.GLFW.glfwSwapInterval;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.session.Facts;
import org.stridelab.protocols.settings.Gesture;
import org.stridelab.runtime.display.Controllers;
import org.stridelab.runtime.display.Display;
import org.stridelab.runtime.display.MissedFrames;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.graphics.SetupException;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;
import org.stridelab.runtime.scene.Colours;
import org.stridelab.runtime.scene.Props;
import org.stridelab.runtime.scene.Scene;
import org.stridelab.runtime.window.KeysAndMouse;
import org.stridelab.runtime.window.Window;
import org.stridelab.runtime.window.WindowOptions;

/** The mouse turns a virtual head, and keys work a pair of virtual hands. Trials get the same input as from a headset. */
public final class Desktop implements Display {
    private static final double RAD_PER_COUNT = 0.0025;
    private static final double KEY_TURN_RAD_PER_S = 1.8;
    private static final double MAX_PITCH_RAD = 1.4;
    private static final double READING_PITCH_RAD = -0.12;
    private static final double REACHING_PITCH_RAD = -0.53;

    private final Window window;
    private final KeysAndMouse keys;

    private final Map<String, String> graphics;
    private final MissedFrames missedFrames = new MissedFrames();
    private final VirtualHands hands = new VirtualHands();
    private final TravelKeys travel = new TravelKeys();
    private final Vector3f eye = new Vector3f(0, Tracking.USUAL_EYE_HEIGHT_M, 0);
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f direction = new Vector3f();
    private final Matrix4f crosshair = new Matrix4f();
    private volatile int rateHz;
    private volatile int width;
    private volatile int height;
    private long nextFrameNanos = System.nanoTime();
    private Gesture gesture = Gesture.SWING_ARMS;
    private double yaw;
    private double pitch;
    private boolean pointing = true;

    private boolean lookingDown;

    private Desktop(Window window) {
        this.window = window;
        keys = window.input();
        glfwSwapInterval(1);
        rateHz = window.refreshRateHz();
        graphics = window.facts();
    }

    /** Throws a {@link SetupException} where this computer cannot draw. */
    public static Desktop open(WindowOptions options, Consumer<String> notices) {
        return new Desktop(Window.open("Stridelab (desktop mode)", options, notices));
    }

    @Override
    public String inputSource() {
        return "desktop";
    }

    @Override
    public Map<String, String> facts() {
        Map<String, String> facts = new TreeMap<>(graphics);
        facts.put(Facts.REFRESH_RATE_HZ, String.valueOf(rateHz));
        facts.put(Facts.CONTROLLERS, "keyboard and mouse");
        facts.put(Facts.EYE_PIXELS, width + "x" + height);
        return facts;
    }

    @Override
    public Controllers controllers() {
        return Controllers.DESKTOP;
    }

    @Override
    public boolean knowsFloor() {
        return true;
    }

    @Override
    public Optional<String> trouble() {
        return Optional.empty();
    }

    @Override
    public void beginFrame(Tracking tracking) {
        // Swapping waits for the monitor, but not on every system, and not while the window is hidden.
        LockSupport.parkNanos(nextFrameNanos - System.nanoTime());
        window.poll();
        if (keys.hasWindowMoved()) {
            rateHz = window.refreshRateHz();
        }
        width = window.width();
        height = window.height();
        long now = System.nanoTime();
        nextFrameNanos = now + Math.round(0.85e9 / rateHz);
        tracking.begin(now, missedFrames.countBefore(now, 1e9 / rateHz), keys.isFocused() ? null : "focus-lost");
        WindowControls.read(window, tracking);
        eye.y = Tracking.USUAL_EYE_HEIGHT_M + hands.headBobM();
        look(tracking.elapsedS());
        tracking.setPose(Device.HEAD, eye, turn.rotationYXZ((float) yaw, (float) pitch, 0), true);
        window.camera().pose().set(tracking.pose(Device.HEAD));
        InputSample sample = tracking.sample();
        sample.releaseAxes();
        hands.move(keys, !pointing, gesture, tracking);
        travel.work(keys, gesture, !pointing && !hands.isReaching(), tracking);

        sample.setButton(Channel.BUTTON_A, keys.isDown(GLFW_KEY_SPACE));
        sample.setButton(Channel.BUTTON_B, keys.isDown(GLFW_KEY_R));
        if (pointing) {
            window.camera().directionOf(keys.cursorX(), keys.cursorY(), direction);
            tracking.setAim(Device.RIGHT_HAND, eye, turn.rotationTo(0, 0, -1, direction.x, direction.y, direction.z));
            sample.setAxis(Channel.RIGHT_TRIGGER, keys.isDown(GLFW_MOUSE_BUTTON_LEFT) ? 1 : 0);
        }
    }

    @Override
    public void endFrame(Scene scene) {
        pointing = scene.wantsPointer();
        keys.capture(!pointing && keys.isFocused());
        // What can be reached lies below the view, so the head sinks to it until the mouse takes over.
        lookingDown |= !hands.canReach() && scene.reachableCount() > 0;
        hands.findTarget(scene, window.camera().pose());
        if (!pointing && hands.canReach()) {
            scene.rig().mul(window.camera().pose(), crosshair).translate(0, 0, -0.2f);
            scene.add(Scene.Layer.FRONT, Props.BALL, Colours.tint(0x14202E, 0.8))
                    .set(crosshair)
                    .scale(hands.hasTarget() ? 0.0024f : 0.0014f);
            scene.add(Scene.Layer.FRONT, Props.BALL, Colours.UNTINTED)
                    .set(crosshair)
                    .translate(0, 0, 0.01f)
                    .scale(hands.hasTarget() ? 0.0016f : 0.0008f);
        }
        window.renderer().prepare(scene, window.camera().pose());
        window.show(scene);
    }

    @Override
    public int drawCalls() {
        return window.renderer().drawCalls();
    }

    @Override
    public void follow(Gesture gesture, boolean needsSticks) {
        this.gesture = gesture;
    }

    @Override
    public void close() {
        window.close();
    }

    private void look(double elapsedS) {
        if (pointing) {
            pitch += (READING_PITCH_RAD - pitch) * Math.min(1, 8 * elapsedS);
            return;
        }
        lookingDown &= pitch > REACHING_PITCH_RAD && keys.movement().length() < 3;
        pitch -= lookingDown ? Math.min(pitch - REACHING_PITCH_RAD, elapsedS) : 0;
        if (!keys.isDown(GLFW_MOUSE_BUTTON_RIGHT)) {
            yaw -= keys.movement().x() * RAD_PER_COUNT;
            pitch = Math.max(
                    -MAX_PITCH_RAD,
                    Math.min(MAX_PITCH_RAD, pitch - keys.movement().y() * RAD_PER_COUNT));
        }
        turnByKeys(elapsedS);
    }

    private void turnByKeys(double elapsedS) {
        // Where a stick travels, A and D push it sideways.
        boolean lettersTurn = !gesture.suitsGamepad();
        int left = (keys.isDown(GLFW_KEY_A) && lettersTurn) || keys.isDown(GLFW_KEY_LEFT) ? 1 : 0;
        int right = (keys.isDown(GLFW_KEY_D) && lettersTurn) || keys.isDown(GLFW_KEY_RIGHT) ? 1 : 0;
        yaw += (left - right) * KEY_TURN_RAD_PER_S * elapsedS;
    }
}

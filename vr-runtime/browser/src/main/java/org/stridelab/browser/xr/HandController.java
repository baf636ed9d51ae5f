package org.stridelab.browser.xr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stridelab.browser.gl.SharedFloats;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.display.Trackpad;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** The controller in one hand, and the channels that it fills. */
final class HandController {
    private static final int AXES = 4;
    private static final int BUTTONS = 8;

    private final Device hand;
    private final boolean isLeft;
    private final Trackpad pad;
    private final Poses poses = new Poses();
    private final SharedFloats state = new SharedFloats(AXES + BUTTONS);
    private WebXr.@Nullable XrSource source;
    private Layout layout = Layout.TOUCH;
    private @Nullable String profile;
    private long trustedUntilNanos = Long.MIN_VALUE;
    private boolean present;
    private boolean pauseWasDown = true;

    HandController(Device hand) {
        this.hand = hand;
        isLeft = hand == Device.LEFT_HAND;
        pad = new Trackpad(hand);
    }

    /** A controller that falls asleep is still the one that the participant holds. */
    Layout layout() {
        return layout;
    }

    /** Null until one has been seen. */
    @Nullable
    String profile() {
        return profile;
    }

    /** Takes this hand's controller among a session's sources, or none for no session. */
    void find(WebXr.@Nullable Session session) {
        source = null;
        for (int index = 0; session != null && index < session.getInputSources().getLength(); index++) {
            WebXr.XrSource one = session.getInputSources().get(index);
            if (WebXr.isController(one) && one.getHandedness().equals(isLeft ? "left" : "right")) {
                List<String> profiles = new ArrayList<>();
                for (int at = 0; at < one.getProfiles().getLength(); at++) {
                    profiles.add(one.getProfiles().get(at).stringValue());
                }
                source = one;
                layout = Layout.of(profiles);
                profile = profiles.isEmpty() ? "unknown" : profiles.get(0);
            }
        }
    }

    /** Without a frame, the hand is not tracked and nothing is pressed. */
    void read(WebXr.@Nullable XrFrame frame, WebXr.@Nullable Space floor, boolean needsSticks, Tracking tracking) {
        InputSample sample = tracking.sample();
        sample.loseTracking(hand);
        present = false;
        if (source != null && frame != null && floor != null) {
            present = true;
            locate(
                    frame.getPose(source.getGripSpace(), floor),
                    frame.getPose(source.getTargetRaySpace(), floor),
                    tracking);
            WebXr.readControls(source, state.view());
        }
        sample.setAxis(hand.trigger(), button(Layout.TRIGGER));
        sample.setAxis(hand.grip(), button(layout == Layout.SIMPLE ? Layout.TRIGGER : Layout.SQUEEZE));
        sample.setAxis(hand.stickX(), present ? state.get(layout.stick) : 0);
        sample.setAxis(hand.stickY(), present ? 0 - state.get(layout.stick + 1) : 0);
        readButtons(tracking);
        if (needsSticks && layout == Layout.VIVE) {
            pad.separate(sample);
        }
    }

    void pulse(double strength, double seconds) {
        if (source != null) {
            WebXr.pulse(source, strength, 1000 * seconds);
        }
    }

    private void locate(WebXr.@Nullable Pose grip, WebXr.@Nullable Pose aim, Tracking tracking) {
        if (grip != null) {
            if (poses.read(grip)) {
                trustedUntilNanos = tracking.nanos() + Tracking.BRIDGED_NANOS;
            }
            tracking.setPose(hand, poses.position, poses.orientation, tracking.nanos() < trustedUntilNanos);
        }
        if (aim != null) {
            poses.read(aim);
            tracking.setAim(hand, poses.position, poses.orientation);
        }
    }

    private void readButtons(Tracking tracking) {
        InputSample sample = tracking.sample();
        sample.setButton(isLeft ? Channel.BUTTON_LEFT_STICK : Channel.BUTTON_RIGHT_STICK, isDown(Layout.STICK_CLICK));
        sample.setButton(isLeft ? Channel.BUTTON_X : Channel.BUTTON_A, isDown(layout.lower));
        sample.setButton(isLeft ? Channel.BUTTON_Y : Channel.BUTTON_B, isDown(Layout.UPPER));
        if (isLeft) {
            boolean pause = button(layout.pause) > 0 || button(Layout.MENU) > 0;
            sample.setButton(Channel.BUTTON_MENU, pause);
            tracking.signal(Tracking.Signal.MENU, pause && !pauseWasDown);
            // One that is held as the controller comes back was meant for the headset's own menu.
            pauseWasDown = pause || !present;
        }
    }

    private boolean isDown(int button) {
        return button(button) > 0 && !(isLeft && button == layout.pause);
    }

    private float button(int button) {
        return present ? state.get(AXES + button) : 0;
    }
}

package org.stridelab.runtime.openxr;

import static org.lwjgl.openxr.XR10.XR_FREQUENCY_UNSPECIFIED;
import static org.lwjgl.openxr.XR10.xrApplyHapticFeedback;
import static org.lwjgl.openxr.XR10.xrAttachSessionActionSets;
import static org.lwjgl.openxr.XR10.xrCreateActionSet;
import static org.lwjgl.openxr.XR10.xrCreateActionSpace;
import static org.lwjgl.openxr.XR10.xrGetActionStateBoolean;
import static org.lwjgl.openxr.XR10.xrGetActionStateFloat;
import static org.lwjgl.openxr.XR10.xrGetActionStateVector2f;
import static org.lwjgl.openxr.XR10.xrGetCurrentInteractionProfile;
import static org.lwjgl.openxr.XR10.xrSuggestInteractionProfileBindings;
import static org.lwjgl.openxr.XR10.xrSyncActions;
import static org.stridelab.runtime.openxr.XrFailure.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.lwjgl.PointerBuffer;
import org.lwjgl.openxr.XrAction;
import org.lwjgl.openxr.XrActionSet;
import org.lwjgl.openxr.XrActionSetCreateInfo;
import org.lwjgl.openxr.XrActionSpaceCreateInfo;
import org.lwjgl.openxr.XrActionStateBoolean;
import org.lwjgl.openxr.XrActionStateFloat;
import org.lwjgl.openxr.XrActionStateGetInfo;
import org.lwjgl.openxr.XrActionStateVector2f;
import org.lwjgl.openxr.XrActionSuggestedBinding;
import org.lwjgl.openxr.XrActionsSyncInfo;
import org.lwjgl.openxr.XrActiveActionSet;
import org.lwjgl.openxr.XrHapticActionInfo;
import org.lwjgl.openxr.XrHapticBaseHeader;
import org.lwjgl.openxr.XrHapticVibration;
import org.lwjgl.openxr.XrInteractionProfileState;
import org.lwjgl.openxr.XrInteractionProfileSuggestedBinding;
import org.lwjgl.openxr.XrSession;
import org.lwjgl.openxr.XrSessionActionSetsAttachInfo;
import org.lwjgl.openxr.XrSpace;
import org.lwjgl.openxr.XrVector2f;
import org.lwjgl.system.MemoryStack;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.runtime.display.Tracking;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputSample;

/** The two controllers. */
final class Hands {
    /** One of them, and the channels that it fills. */
    private record Hand(
            Device device,
            long path,
            XrSpace grip,
            XrSpace aim,
            ForceGrip force,
            Channel stickClick,
            Channel lower,
            Channel upper) {}

    private final Instance instance;
    private final XrSession session;
    private final Map<Action, XrAction> actions = new EnumMap<>(Action.class);
    private final List<String> refusedProfiles = new ArrayList<>();
    private final Hand left;
    private final Hand right;
    /** Kept as well, since the structure that points to it does not keep it from being collected. */
    private final XrActiveActionSet.Buffer activeSet = XrActiveActionSet.create(1);

    private final XrActionsSyncInfo sync = XrActionsSyncInfo.create().type$Default();
    private final XrActionStateGetInfo question = XrActionStateGetInfo.create().type$Default();
    private final XrActionStateFloat amount = XrActionStateFloat.create().type$Default();
    private final XrActionStateBoolean flag = XrActionStateBoolean.create().type$Default();
    private final XrActionStateVector2f stick = XrActionStateVector2f.create().type$Default();
    private final XrVector2f tilt = stick.currentState();
    private final XrHapticActionInfo pulsed = XrHapticActionInfo.create().type$Default();
    private final XrHapticVibration vibration =
            XrHapticVibration.create().type$Default().frequency(XR_FREQUENCY_UNSPECIFIED);
    private final XrHapticBaseHeader anyVibration = XrHapticBaseHeader.create(vibration.address());
    private boolean pauseWasDown = true;

    Hands(Instance instance, XrSession session) {
        this.instance = instance;
        this.session = session;
        long leftPath = instance.path(Profile.LEFT);
        long rightPath = instance.path(Profile.RIGHT);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer created = stack.mallocPointer(1);
            check(
                    xrCreateActionSet(
                            instance.handle(),
                            XrActionSetCreateInfo.calloc(stack)
                                    .type$Default()
                                    .actionSetName(stack.UTF8("study"))
                                    .localizedActionSetName(stack.UTF8("Study")),
                            created),
                    "xrCreateActionSet");
            XrActionSet set = new XrActionSet(created.get(0), instance.handle());
            for (Action action : Action.values()) {
                actions.put(action, action.create(set, leftPath, rightPath));
            }
            Profile.ALL.forEach(this::suggest);
            check(
                    xrAttachSessionActionSets(
                            session,
                            XrSessionActionSetsAttachInfo.calloc(stack)
                                    .type$Default()
                                    .actionSets(created)),
                    "xrAttachSessionActionSets");
            activeSet.actionSet(set);
        }
        left = hand(Device.LEFT_HAND, leftPath, Channel.BUTTON_LEFT_STICK, Channel.BUTTON_X, Channel.BUTTON_Y);
        right = hand(Device.RIGHT_HAND, rightPath, Channel.BUTTON_RIGHT_STICK, Channel.BUTTON_A, Channel.BUTTON_B);
        sync.countActiveActionSets(1).activeActionSets(activeSet);
    }

    /** The names of the profiles whose bindings the runtime would not take. */
    List<String> refusedProfiles() {
        return List.copyOf(refusedProfiles);
    }

    /** Empty while no controller is switched on. */
    Optional<Profile> activeProfile() {
        XrInteractionProfileState state = XrInteractionProfileState.create().type$Default();
        for (Hand hand : List.of(right, left)) {
            check(xrGetCurrentInteractionProfile(session, hand.path(), state), "xrGetCurrentInteractionProfile");
            for (Profile profile : Profile.ALL) {
                if (instance.path(profile.path()) == state.interactionProfile()) {
                    return Optional.of(profile);
                }
            }
        }
        return Optional.empty();
    }

    /** Without focus the runtime gives nothing: the hands are then untracked, and nothing is pressed. */
    void read(TrackingSpace space, long time, Tracking tracking) {
        check(xrSyncActions(session, sync), "xrSyncActions");
        read(left, space, time, tracking);
        read(right, space, time, tracking);
        boolean pause = isDown(Action.PAUSE, left) || isDown(Action.PAUSE, right);
        tracking.sample().setButton(Channel.BUTTON_MENU, pause);
        tracking.signal(Tracking.Signal.MENU, pause && !pauseWasDown);
        pauseWasDown = pause;
    }

    void pulse(Device device, double strength, double seconds) {
        pulsed.action(handle(Action.PULSE)).subactionPath((device == Device.LEFT_HAND ? left : right).path());
        vibration.amplitude((float) strength).duration(Math.round(seconds * 1e9));
        // A pulse that fails is no reason to end a trial, and a lost runtime shows in the next call.
        xrApplyHapticFeedback(session, pulsed, anyVibration);
    }

    private void read(Hand hand, TrackingSpace space, long time, Tracking tracking) {
        space.locateDevice(hand.device(), hand.grip(), time, tracking);
        space.locateAim(hand.device(), hand.aim(), time, tracking);
        InputSample sample = tracking.sample();
        sample.setAxis(hand.device().trigger(), amountOf(Action.TRIGGER, hand));
        sample.setAxis(
                hand.device().grip(),
                Math.max(amountOf(Action.SQUEEZE, hand), hand.force().amount(amountOf(Action.SQUEEZE_FORCE, hand))));
        check(xrGetActionStateVector2f(session, about(Action.STICK, hand), stick), "xrGetActionStateVector2f");
        sample.setAxis(hand.device().stickX(), stick.isActive() ? tilt.x() : 0);
        sample.setAxis(hand.device().stickY(), stick.isActive() ? tilt.y() : 0);
        sample.setButton(hand.stickClick(), isDown(Action.STICK_CLICK, hand));
        sample.setButton(hand.lower(), isDown(Action.LOWER_BUTTON, hand));
        sample.setButton(hand.upper(), isDown(Action.UPPER_BUTTON, hand));
    }

    private float amountOf(Action action, Hand hand) {
        check(xrGetActionStateFloat(session, about(action, hand), amount), "xrGetActionStateFloat");
        return amount.isActive() ? amount.currentState() : 0;
    }

    private boolean isDown(Action action, Hand hand) {
        check(xrGetActionStateBoolean(session, about(action, hand), flag), "xrGetActionStateBoolean");
        return flag.isActive() && flag.currentState();
    }

    private XrActionStateGetInfo about(Action action, Hand hand) {
        return question.action(handle(action)).subactionPath(hand.path());
    }

    private XrAction handle(Action action) {
        return Objects.requireNonNull(actions.get(action));
    }

    private void suggest(Profile profile) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrActionSuggestedBinding.Buffer bindings =
                    XrActionSuggestedBinding.calloc(profile.bindings().size(), stack);
            profile.bindings()
                    .forEach(binding -> bindings.get().set(handle(binding.action()), instance.path(binding.path())));
            XrInteractionProfileSuggestedBinding suggestion = XrInteractionProfileSuggestedBinding.calloc(stack)
                    .type$Default()
                    .interactionProfile(instance.path(profile.path()))
                    .suggestedBindings(bindings.flip());
            if (xrSuggestInteractionProfileBindings(instance.handle(), suggestion) < 0) {
                refusedProfiles.add(profile.name());
            }
        }
    }

    private Hand hand(Device device, long path, Channel stickClick, Channel lower, Channel upper) {
        XrSpace grip = space(Action.GRIP_POSE, path);
        return new Hand(device, path, grip, space(Action.AIM_POSE, path), new ForceGrip(), stickClick, lower, upper);
    }

    private XrSpace space(Action pose, long hand) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            XrActionSpaceCreateInfo info = XrActionSpaceCreateInfo.calloc(stack)
                    .type$Default()
                    .action(handle(pose))
                    .subactionPath(hand);
            info.poseInActionSpace().orientation().w(1);
            PointerBuffer created = stack.mallocPointer(1);
            check(xrCreateActionSpace(session, info, created), "xrCreateActionSpace");
            return new XrSpace(created.get(0), session);
        }
    }
}

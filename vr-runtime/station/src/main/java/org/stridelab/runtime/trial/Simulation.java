package org.stridelab.runtime.trial;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Gesture;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.runtime.gamepad.GamepadHands;
import org.stridelab.runtime.gamepad.GamepadView;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.ExtraInput;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.locomotion.Locomotion;
import org.stridelab.runtime.locomotion.Techniques;
import org.stridelab.runtime.parkour.EventLog;
import org.stridelab.runtime.parkour.Pace;
import org.stridelab.runtime.parkour.Parkour;
import org.stridelab.runtime.physics.Capsule;

/**
 * One trial, stepped at 90 Hz. It reads no clock and no global randomness, so the same setup, frames and controls give
 * the same results bit for bit. Another thread may take it over, but only while the one that made it runs no other.
 */
public final class Simulation {
    /** Raised by any change that could give a recording other results. Version 1 stored a number in a channel that was not set. */
    public static final int VERSION = 2;

    /** The cause with which a trial stops when its plug-in throws. */
    public static final String PLUGIN_FAILED = "plug-in-failed";

    private final Locomotion locomotion;
    private final @Nullable GamepadHands gamepad;
    private final List<ExtraInput> extras;
    private final InputFrame.Sieve sieve;
    private final boolean hasVignette;
    private final double[] moreValues;
    private final EventLog log;
    private final Parkour parkour;
    private final TrialView view;
    private final Set<Device> untracked = EnumSet.noneOf(Device.class);
    private final int version;
    private int nextTick;

    public Simulation(Course course, TrialSetup stored) {
        this(course, stored, Techniques.builtIn());
    }

    public Simulation(Course course, TrialSetup stored, Techniques techniques) {
        this(course, stored, techniques, VERSION);
    }

    /** As that version ran. */
    Simulation(Course course, TrialSetup stored, Techniques techniques, int version) {
        this.version = version;
        Settings settings = techniques.catalogue().complete(stored.settings());
        Capsule capsule = new Capsule(course);
        locomotion = new Locomotion(settings, capsule, techniques);
        log = new EventLog(locomotion);
        parkour = new Parkour(
                course, TrialSetup.of(settings, stored.courseSha256(), stored.seed()), locomotion, capsule, log);
        view = new TrialView(settings, locomotion, parkour);
        hasVignette = settings.flag("vignette.enabled");
        gamepad = GamepadHands.isChosen(settings) ? new GamepadHands(settings) : null;
        extras = gamepad != null
                ? ExtraInput.GAMEPAD
                : aims(locomotion.technique(), settings) ? ExtraInput.AIMS : List.of();
        sieve = new InputFrame.Sieve(extras);
        moreValues = new double[channels().size() - locomotion.channels().size()];
    }

    /** Refuses settings that this release lacks, or a technique that it does not have. */
    public static void requireRunnable(Settings settings) {
        Techniques.builtIn().requireRunnable(settings);
    }

    public Frame step(InputFrame sampled) {
        requireRunning();
        log.beginTick(nextTick);
        InputFrame input = sieve.lend(sampled);
        if (gamepad == null) {
            watchTracking(input);
            locomotion.step(input);
        } else {
            locomotion.followHead(input);
            input = gamepad.lendStep(input, locomotion, parkour.workplace());
            watchTracking(input);
            locomotion.travel(input);
        }
        parkour.step(input);
        if (outcome().isEmpty() && failure().isPresent()) {
            parkour.stop(PLUGIN_FAILED);
        }
        Frame frame = locomotion.frame(input, moreChannels(input), version > 1);
        nextTick++;
        return frame;
    }

    /** Applies a control between two ticks. */
    public void apply(Control control) {
        requireRunning();
        if (control.tick() != nextTick) {
            throw new IllegalArgumentException(
                    "A control for tick " + control.tick() + " came before tick " + nextTick);
        }
        switch (control.kind()) {
            case CALIBRATE -> log.add(EventTypes.CALIBRATION, control.cause(), Map.of("eye_height_m", control.value()));
            case RECENTRE -> {
                locomotion.recentre();
                rearm();
                log.add(EventTypes.RECENTRE, control.cause(), Map.of());
            }
            case PAUSE -> log.add(EventTypes.PAUSE, control.cause(), Map.of());
            case RESUME -> {
                locomotion.reanchor();
                rearm();
                log.add(EventTypes.RESUME, control.cause(), Map.of(EventTypes.PAUSED_S, control.value()));
            }
            case STOP -> parkour.stop(control.cause());
            case LATE_FRAMES ->
                log.add(EventTypes.LATE_FRAMES, control.cause(), Map.of(EventTypes.COUNT, control.value()));
        }
    }

    public int nextTick() {
        return nextTick;
    }

    /** The events since this was last called. */
    public List<TrialEvent> drainEvents() {
        return log.drain();
    }

    /** Empty while the trial runs. */
    public Optional<Outcome> outcome() {
        return parkour.outcome();
    }

    /** The names of the channels that follow the common ones: the technique's own, the pacer's, the vignette's, and the extra inputs. */
    public List<String> channels() {
        List<String> names = new ArrayList<>(locomotion.channels());
        if (parkour.pacer() != null) {
            names.add(EventTypes.PACER_LEAD_M);
        }
        if (hasVignette) {
            names.add("vignette_aperture");
        }
        extras.forEach(extra -> names.add(extra.column()));
        return List.copyOf(names);
    }

    /** What the plug-in threw, in a sentence for the experimenter. */
    public Optional<String> failure() {
        return locomotion.failure();
    }

    public TrialView view() {
        return view;
    }

    InputFrame inputOf(Frame recorded) {
        return InputFrame.of(recorded, extras);
    }

    Locomotion locomotion() {
        return locomotion;
    }

    @Nullable
    GamepadView gamepad() {
        return gamepad;
    }

    double splitS(int banner) {
        return parkour.splitS(banner);
    }

    private static boolean aims(Descriptor technique, Settings settings) {
        return technique.isPlugin()
                || technique.gesture() == Gesture.POINT
                || (technique.gesture() == Gesture.PUSH_STICK
                        && settings.choice("continuous.direction").equals("hand"));
    }

    private double[] moreChannels(InputFrame input) {
        Pace pacer = parkour.pacer();
        double[] values = moreValues;
        if (pacer != null) {
            values[0] = pacer.alongM(1) - parkour.place().alongM();
        }
        if (hasVignette) {
            values[pacer == null ? 0 : 1] = locomotion.aperture();
        }
        for (int i = 0; i < extras.size(); i++) {
            values[values.length - extras.size() + i] = input.extra(extras.get(i));
        }
        return values;
    }

    private void rearm() {
        parkour.rearm();
        if (gamepad != null) {
            gamepad.rearm();
        }
    }

    private void watchTracking(InputFrame input) {
        for (Device device : Device.ALL) {
            boolean tracked = input.isTracked(device);
            if (tracked ? untracked.remove(device) : untracked.add(device)) {
                log.add(tracked ? EventTypes.TRACKING_REGAINED : EventTypes.TRACKING_LOST, device.label(), Map.of());
            }
        }
    }

    private void requireRunning() {
        if (outcome().isPresent()) {
            throw new IllegalStateException("The trial has ended");
        }
    }
}

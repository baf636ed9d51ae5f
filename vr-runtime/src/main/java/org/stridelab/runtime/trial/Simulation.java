package org.stridelab.runtime.trial;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stridelab.protocols.course.Course;
import org.stridelab.protocols.recording.Control;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.TrialEvent;
import org.stridelab.protocols.session.Outcome;
import org.stridelab.protocols.session.TrialSetup;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.locomotion.Locomotion;
import org.stridelab.runtime.parkour.EventLog;
import org.stridelab.runtime.parkour.Parkour;
import org.stridelab.runtime.physics.Capsule;

/**
 * One trial, stepped at 90 Hz. It reads no clock and no global randomness, so the same setup, frames and controls give
 * the same results bit for bit. Another thread may take it over, but only while the one that made it runs no other.
 */
public final class Simulation {
    /** Raised by any change that could give a recording other results. */
    public static final int VERSION = 1;

    private final Locomotion locomotion;
    private final EventLog log;
    private final Parkour parkour;
    private final TrialView view;
    private final Set<Device> untracked = EnumSet.noneOf(Device.class);
    private int nextTick;

    public Simulation(Course course, TrialSetup stored) {

        TrialSetup setup =
                new TrialSetup(Catalogue.builtIn().complete(stored.settings()), stored.courseSha256(), stored.seed());
        Capsule capsule = new Capsule(course);
        locomotion = new Locomotion(setup.settings(), capsule);
        log = new EventLog(locomotion);
        parkour = new Parkour(course, setup, locomotion, capsule, log);
        view = new TrialView(setup.settings(), locomotion, parkour);
    }

    /** Refuses settings that this release lacks, or a technique that it does not have. */
    public static void requireRunnable(Settings settings) {
        Catalogue catalogue = Catalogue.builtIn();
        for (String key : settings.values().keySet()) {
            if (catalogue.find(key).isEmpty()) {
                throw new IllegalArgumentException("This station does not have the setting " + key + "; update it");
            }
        }
        Locomotion.requireTechnique(settings);
    }

    public Frame step(InputFrame input) {
        requireRunning();
        log.beginTick(nextTick);
        watchTracking(input);
        locomotion.step(input);
        parkour.step(input);
        Frame frame = locomotion.frame(input);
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
                parkour.rearm();
                log.add(EventTypes.RECENTRE, control.cause(), Map.of());
            }
            case PAUSE -> log.add(EventTypes.PAUSE, control.cause(), Map.of());
            case RESUME -> {
                locomotion.reanchor();
                parkour.rearm();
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

    /** The names of the technique's own channels. */
    public List<String> channels() {
        return locomotion.channels();
    }

    public TrialView view() {
        return view;
    }

    double splitS(int banner) {
        return parkour.splitS(banner);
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

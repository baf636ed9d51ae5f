package org.stridelab.runtime.techniques.teleport;

import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.runtime.behaviour.Person;
import org.stridelab.runtime.behaviour.TechniqueBehaviour;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.locomotion.Contact;
import org.stridelab.runtime.locomotion.Landing;
import org.stridelab.runtime.locomotion.Stick;
import org.stridelab.runtime.locomotion.Technique;
import org.stridelab.runtime.locomotion.Tick;
import org.stridelab.runtime.scene.Assets;
import org.stridelab.runtime.scene.Look;
import org.stridelab.runtime.scene.Words;

/** Aim, let go, and be there: at once, or after a delay in which a later request takes the earlier one's place. */
public final class Teleport implements Technique {
    static final double GRAVITY_MPS2 = 9.8;

    enum Button {
        STICK,
        TRIGGER
    }

    enum Pointer {
        ARC,
        STRAIGHT
    }

    enum Targets {
        AREA,
        ANCHORS,
        BOTH
    }

    enum Orientation {
        WORLD_UP,
        TARGET_UP,
        TARGET_UP_AND_FORWARD,
        NONE
    }

    record Options(
            Button button,
            Pointer pointer,
            double arcSpeedMps,
            int arcSamples,
            double rayLengthM,
            Targets targets,
            double anchorSpacingM,
            double anchorRadiusM,
            Orientation orientation,
            double maxSlopeDeg,
            double delayS,
            double fadeS,
            double maxSpeedMps) {
        boolean isStraight() {
            return pointer == Pointer.STRAIGHT;
        }

        double rangeM() {
            return isStraight() ? rayLengthM : arcSpeedMps * arcSpeedMps / GRAVITY_MPS2;
        }
    }

    private final Options options;
    private final TeleportButtons buttons;
    private final TeleportPointer pointer;
    private final int fadeTicks;
    private @Nullable Landing aimedAt;
    private @Nullable Landing pending;
    private int waitTicks;

    /** The time in hand for the next teleport, under a speed limit. */
    private int savedTicks;

    /** What the pending teleport will owe for its way beyond the stage's end, so that each stage pays for its own. */
    private int owedTicks;

    private int darkTicks;

    public Teleport(Settings settings) {
        options = settings.as("teleport", Options.class);
        buttons = new TeleportButtons(new Stick(settings), options.button() == Button.STICK);
        pointer = new TeleportPointer(options);
        fadeTicks = Ticks.in(options.fadeS());
    }

    @Override
    public void step(Tick tick) {
        // Time spent at a standstill that the task wants, or before the start, must not buy a free teleport.
        savedTicks = tick.wantsStandstill() || !tick.isClockRunning() ? Math.min(0, savedTicks + 1) : savedTicks + 1;
        // Letting go jolts the hand, so the place is the one that was last shown.
        if (buttons.update(tick) && aimedAt != null) {
            request(aimedAt, tick);
        }
        if (pending != null) {
            tick.prepare();
            if (waitTicks-- <= 0) {
                go(pending, tick);
            }
        }
        Device hand = buttons.aiming();
        pointer.hide();
        Contact contact = hand != null && tick.input().isTracked(hand) ? pointer.trace(tick, hand) : null;
        aimedAt = contact == null ? null : tick.surroundings().landingAt(contact);
    }

    @Override
    public void rearm() {
        buttons.rearm();
        pointer.hide();
        aimedAt = null;
    }

    @Override
    public void halt() {
        pending = null;
        savedTicks = 0;
    }

    /** The fade clears here, since a teleport may land in a phase that gives the technique no steps. */
    @Override
    public void report(Channels channels) {
        darkTicks = Math.max(0, darkTicks - 1);
    }

    @Override
    public int priority() {
        return 20;
    }

    @Override
    public boolean usesStick(Device hand) {
        return buttons.usesStick(hand);
    }

    /** A throw rises half as far as it can go. */
    @Override
    public Hops hops() {
        return new Hops(
                options.rangeM(),
                options.isStraight() ? 0 : options.rangeM() / 2,
                options.maxSlopeDeg(),
                options.targets() != Targets.ANCHORS,
                options.targets() == Targets.AREA ? 0 : options.anchorSpacingM(),
                options.anchorRadiusM());
    }

    @Override
    public String instructions(Words words) {
        return Words.lines(
                words.say(
                        options.button() == Button.STICK
                                ? "technique.teleport-by-stick"
                                : "technique.teleport-by-trigger"),
                words.sayIf(options.targets() == Targets.ANCHORS, "technique.teleport-anchors"),
                words.sayIf(options.maxSpeedMps() + options.delayS() > 0, "technique.teleport-wait"));
    }

    @Override
    public Look look(Assets assets) {
        return new TeleportMarks(this, options.orientation() == Orientation.TARGET_UP_AND_FORWARD);
    }

    @Override
    public TechniqueBehaviour behaviour(Person person) {
        return new Pointing(this, options, person);
    }

    TeleportPointer pointer() {
        return pointer;
    }

    /** Where letting go would lead. */
    @Nullable
    Landing aimedAt() {
        return aimedAt;
    }

    /** Where a teleport that waits for its delay will lead. */
    @Nullable
    Landing pending() {
        return pending;
    }

    /** Of the fade, from 0 to 1. */
    double darkness() {
        if (fadeTicks == 0) {
            return 0;
        }
        double closing = pending == null ? 0 : 1 - (double) waitTicks / fadeTicks;
        return Math.max(closing, (double) darkTicks / fadeTicks);
    }

    private void request(Landing landing, Tick tick) {
        double travelS =
                options.maxSpeedMps() == 0 ? 0 : tick.body().distanceTo(landing.point()) / options.maxSpeedMps();
        pending = landing;
        owedTicks = Ticks.in(travelS * (1 - tick.surroundings().shareInStage(landing)));
        waitTicks = Math.max(
                Ticks.in(options.delayS()), (int) Math.ceil(travelS * Ticks.PER_SECOND) - owedTicks - savedTicks);
    }

    private void go(Landing landing, Tick tick) {
        Vector3dc up = switch (options.orientation()) {
            case NONE -> null;
            case WORLD_UP -> Landing.UP;
            case TARGET_UP, TARGET_UP_AND_FORWARD -> landing.up();
        };
        tick.apply(body -> body.teleport(landing, up, options.orientation() == Orientation.TARGET_UP_AND_FORWARD));
        pending = null;
        savedTicks = -owedTicks;
        darkTicks = fadeTicks + 1;
    }
}

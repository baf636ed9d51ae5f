package org.stridelab.runtime.locomotion;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.recording.EventTypes;
import org.stridelab.protocols.settings.Gesture;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;

/** Runs a plug-in's {@link Technique} as a provider, and keeps its mistakes from reaching the recording. */
final class PluginProvider implements LocomotionProvider {
    private static final int MOST_NOTES = 4;
    private static final int LONGEST_NOTE = 40;

    /** What a frame's integers can hold. */
    private static final double LARGEST = 200_000;

    private static final double CUT_RAD = Math.toRadians(10);

    private final Descriptor descriptor;
    private final Technique technique;
    private final BodyView view;
    private final List<String> names;
    private final double[] channels;
    private final boolean[] set;
    private final Vector3d velocity = new Vector3d();
    private final Set<String> outOfRange = new TreeSet<>();
    private double turnRad;
    private @Nullable String failure;

    PluginProvider(Descriptor descriptor, Technique technique, BodyView view) {
        this.descriptor = descriptor;
        this.technique = technique;
        this.view = view;
        names = descriptor.channels().stream()
                .map(Descriptor.OwnChannel::name)
                .toList();
        channels = new double[names.size()];
        set = new boolean[names.size()];
    }

    /** What a plug-in threw, and where in its own code. */
    static String describe(Descriptor plugin, Throwable thrown) {
        return "The plug-in " + plugin.name() + " failed: " + thrown
                + Stream.of(thrown.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith(plugin.className()))
                        .findFirst()
                        .map(frame -> " (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")")
                        .orElse("");
    }

    @Nullable
    String failure() {
        return failure;
    }

    @Override
    public void update(InputFrame input, MovableBody body, LocomotionMediator mediator) {
        velocity.zero();
        turnRad = 0;
        // The simulation only lends its frames, and a plug-in may keep one.
        guarded(() -> technique.step(new Running(input.copy(), body)));
        if (failure != null || (velocity.lengthSquared() == 0 && turnRad == 0)) {
            mediator.tryEnd(this);
            return;
        }
        mediator.tryStart(this);
        mediator.tryQueue(this, BodyTransformation.OriginMovement.ofOneTick(velocity));
        mediator.tryQueue(this, new BodyTransformation.YawRotation(turnRad));
        if (Math.abs(turnRad) > CUT_RAD) {
            mediator.tryQueue(this, MovableBody::markCut);
        }
    }

    @Override
    public void rearm() {
        guarded(technique::rearm);
    }

    @Override
    public void halt() {
        velocity.zero();
        guarded(technique::halt);
        rearm();
    }

    @Override
    public boolean suspendsGravity() {
        return velocity.y != 0;
    }

    @Override
    public boolean usesStick(Device hand) {
        return hand == Device.LEFT_HAND && descriptor.gesture() == Gesture.PUSH_STICK;
    }

    @Override
    public double channel(int index) {
        return channels[index];
    }

    @Override
    public boolean isSet(int index) {
        return set[index];
    }

    private void guarded(Runnable call) {
        try {
            if (failure == null) {
                call.run();
            }
        } catch (Exception | Error e) {
            failure = describe(descriptor, e);
        }
    }

    private static double checked(double value, String what) {
        if (!(Math.abs(value) <= LARGEST)) {
            throw new IllegalArgumentException(what + " must be a number from -200000 to 200000, not " + value);
        }
        return value;
    }

    private final class Running implements Tick {
        private final InputFrame input;
        private final MovableBody body;
        private int notes;

        Running(InputFrame input, MovableBody body) {
            this.input = input;
            this.body = body;
        }

        @Override
        public InputFrame input() {
            return input;
        }

        @Override
        public BodyView body() {
            return view;
        }

        @Override
        public boolean isHolding(Device hand) {
            return body.surroundings().isHolding(hand);
        }

        @Override
        public void moveForward(double speedMps) {
            velocity.fma(checked(speedMps, "a speed"), body.worldGaze(new Vector3d()));
        }

        @Override
        public void move(double xMps, double yMps, double zMps) {
            velocity.add(checked(xMps, "a speed"), checked(yMps, "a speed"), checked(zMps, "a speed"));
        }

        @Override
        public void turn(double radians) {
            turnRad += checked(radians, "an angle");
        }

        @Override
        public void record(String channel, double value) {
            if (!names.contains(channel)) {
                throw new IllegalArgumentException("the descriptor declares no channel " + channel);
            }
            int index = names.indexOf(channel);
            // A value that only goes into the log is no reason to end a participant's trial.
            if (!(Math.abs(value) <= LARGEST) && outOfRange.add(channel)) {
                body.surroundings().note(EventTypes.TECHNIQUE, channel + " out of range", Map.of());
            }
            set[index] = !Double.isNaN(value);
            channels[index] = Double.isNaN(value) ? channels[index] : Math.max(-LARGEST, Math.min(LARGEST, value));
        }

        @Override
        public void note(String name) {
            if (++notes > MOST_NOTES) {
                throw new IllegalArgumentException("a tick can have " + MOST_NOTES + " notes");
            }
            body.surroundings()
                    .note(
                            EventTypes.TECHNIQUE,
                            name.codePoints()
                                    .limit(LONGEST_NOTE)
                                    .map(letter -> Character.getType(letter) == Character.SURROGATE ? '?' : letter)
                                    .mapToObj(Character::toString)
                                    .collect(Collectors.joining()),
                            Map.of());
        }
    }
}

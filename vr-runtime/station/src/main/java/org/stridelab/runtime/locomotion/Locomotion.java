package org.stridelab.runtime.locomotion;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.course.RoadPoint;
import org.stridelab.protocols.recording.Channel;
import org.stridelab.protocols.recording.Frame;
import org.stridelab.protocols.recording.Ticks;
import org.stridelab.protocols.settings.Catalogue;
import org.stridelab.protocols.settings.Settings;
import org.stridelab.protocols.settings.Descriptor;
import org.stridelab.runtime.input.Device;
import org.stridelab.runtime.input.InputFrame;
import org.stridelab.runtime.input.MutablePose;
import org.stridelab.runtime.input.Pose;
import org.stridelab.runtime.physics.BodyConstraint;

/** The participant's body with its technique, turning, climbing, jump and gravity, stepped one tick at a time. */
public final class Locomotion implements BodyView, TravelView {
    /** A head that comes back further than this from where it was lost makes the view leap. */
    private static final double UNNOTICED_M = 0.05;

    private final MovableBody body;
    private final BodyTransformer transformer = new BodyTransformer();
    private final LocomotionProvider technique;
    private final Descriptor descriptor;
    private final Optional<TeleportView> teleport;
    private final Climb climb;
    private final Gravity gravity;
    private final Jump jump;
    private final Vignette vignette;
    private final double eyeHeightM;
    private final List<LocomotionProvider> providers;
    private final LocomotionMediator mediator;
    private final Vector3d beforeTravel = new Vector3d();
    private final Vector3d origin = new Vector3d();
    private final MutablePose rig = new MutablePose();
    /** The frame that is being made. */
    private int[] values = {};

    private boolean anchored;
    private boolean keepHeading = true;
    private boolean leapt;
    private double liftedM;
    private int holdTicks;

    public Locomotion(Settings settings, BodyConstraint constraint) {
        this(settings, constraint, Techniques.builtIn());
    }

    public Locomotion(Settings stored, BodyConstraint constraint, Techniques techniques) {
        Settings settings = techniques.catalogue().complete(stored);
        body = new MovableBody(constraint);
        descriptor = techniques.catalogue().technique(settings.choice(Catalogue.TECHNIQUE));
        climb = new Climb(settings);
        technique = techniques.provider(settings, this);
        teleport = technique instanceof TeleportView view ? Optional.of(view) : Optional.empty();
        gravity = new Gravity(settings);
        jump = new Jump(settings, gravity);
        List<LocomotionProvider> chosen = new ArrayList<>();
        // Climbing comes first, since it halts the technique.
        if (settings.flag("climb.enabled")) {
            chosen.add(climb);
        }
        chosen.add(technique);
        if (!settings.choice("turn.mode").equals("none")) {
            chosen.add(new Turning(settings, technique));
        }
        chosen.addAll(List.of(jump, gravity));
        providers = List.copyOf(chosen);
        mediator = new LocomotionMediator(providers, transformer);
        vignette = new Vignette(settings, providers);
        eyeHeightM = settings.number("body.eyeHeightM");
        liftedM = eyeHeightM;
    }

    public static void requireTechnique(Settings settings) {
        Catalogue.builtIn().technique(settings.choice(Catalogue.TECHNIQUE));
    }

    public void surround(Surroundings surroundings) {
        body.surround(surroundings);
    }

    public void step(InputFrame input) {
        followHead(input);
        travel(input);
    }

    /** The first half of a step: the participant's real movement. */
    public void followHead(InputFrame input) {
        body.clearMarks();
        leapt = false;
        if (!input.isTracked(Device.HEAD)) {
            // The head comes back somewhere else, which is neither a step nor a swing.
            anchored = false;
            technique.rearm();
            return;
        }
        double heading = keepHeading ? body.gazeYaw() : 0;
        origin.set(body.underHead());
        body.followHead(input, anchored);
        leapt = !anchored && origin.distance(body.underHead()) > UNNOTICED_M;
        if (keepHeading) {
            new BodyTransformation.CameraForwardAlignment(heading).apply(body);
            technique.faceForward(body);
            body.setFloor(eyeHeightM == 0 ? 0 : input.position(Device.HEAD, origin).y - liftedM);
        }
        // Recentring can move the floor, and then the eyes stay as high as they were.
        liftedM = input.position(Device.HEAD, origin).y - floorM();
        anchored = true;
        keepHeading = false;
    }

    /** The second half: what the providers make of the input. */
    public void travel(InputFrame input) {
        beforeTravel.set(body.groundPoint());
        mediator.advance();
        if (holdTicks > 0) {
            holdTicks--;
        } else {
            for (int i = 0; i < providers.size(); i++) {
                gravity.suspend(technique.suspendsGravity() || climb.suspendsGravity());
                update(providers.get(i), input);
            }
            transformer.applyTo(body);
        }
        if (body.teleported() != null) {
            gravity.halt();
            beforeTravel.set(body.groundPoint());
        }
        vignette.step(mediator);
    }

    /** Stands the body upright at a point, heading along the road. */
    public void placeAt(RoadPoint point) {
        transformer.queue(0, new BodyTransformation.UpAlignment(MovableBody.UP));
        transformer.queue(0, new BodyTransformation.GroundPosition(point.x(), point.y(), point.z()));
        // A cart heads along the road wherever its passenger looks.
        transformer.queue(0, new BodyTransformation.CameraForwardAlignment(point.yaw() + (gazeYaw() - headingYaw())));
        transformer.applyTo(body);
        beforeTravel.set(body.groundPoint());
        leapt = true;
    }

    /** Clears all motion and holds the body still for a while. */
    public void halt(double holdS) {
        for (LocomotionProvider provider : providers) {
            provider.halt();
            mediator.tryEnd(provider);
        }
        holdTicks = Ticks.in(holdS);
    }

    /** Moves the body for a reason of the world's, such as a closed banner. */
    public void push(double dx, double dz) {
        body.move(dx, 0, dz);
        technique.onBlocked();
    }

    /** After a pause: wherever the head is next, the body stays where it is. */
    public void reanchor() {
        anchored = false;
        providers.forEach(LocomotionProvider::rearm);
    }

    /** After recentring: the same, and the participant goes on facing the same way in the world. */
    public void recentre() {
        reanchor();
        keepHeading = true;
    }

    /** Where the body stood in this tick after its real step, before the providers moved it. */
    public Vector3dc beforeTravel() {
        return beforeTravel;
    }

    public boolean takeJump() {
        return jump.takeJump();
    }

    /** Null unless the body was teleported in this tick. */
    public @Nullable Teleported teleported() {
        return body.teleported();
    }

    /** Whether the body was put somewhere else in this tick against the participant's expectation, as by a respawn. */
    public boolean hasLeapt() {
        return leapt;
    }

    /** Whether this tick's change was sudden on purpose, as a snap turn is. */
    public boolean isCut() {
        return body.isCut();
    }

    /** What a plug-in has thrown, in a sentence. */
    public Optional<String> failure() {
        return technique instanceof PluginProvider plugin ? Optional.ofNullable(plugin.failure()) : Optional.empty();
    }

    /** The names of the technique's own channels. */
    public List<String> channels() {
        return descriptor.channels().stream()
                .map(Descriptor.OwnChannel::name)
                .toList();
    }

    /** The frame that records a tick's inputs and what became of them. */
    public Frame frame(InputFrame input) {
        return frame(input, new double[0], true);
    }

    /** The same, with more values after the technique's own. Unless {@code marksUnset}, a channel without a value has its last, or 0. */
    public Frame frame(InputFrame input, double[] more, boolean marksUnset) {
        int own = descriptor.channels().size();
        if (values.length != Channel.COUNT + own + more.length) {
            values = new int[Channel.COUNT + own + more.length];
        }
        input.copyInto(values);
        body.origin(origin);
        Quaterniondc orientation = body.orientation();
        values[Channel.RIG_X_M.index()] = Frame.quantise(origin.x);
        values[Channel.RIG_Y_M.index()] = Frame.quantise(origin.y);
        values[Channel.RIG_Z_M.index()] = Frame.quantise(origin.z);
        values[Channel.RIG_QX.index()] = Frame.quantise(orientation.x());
        values[Channel.RIG_QY.index()] = Frame.quantise(orientation.y());
        values[Channel.RIG_QZ.index()] = Frame.quantise(orientation.z());
        values[Channel.RIG_QW.index()] = Frame.quantise(orientation.w());
        values[Channel.RIG_SCALE.index()] = Frame.quantise(body.scale());
        values[Channel.SPEED_MPS.index()] = Frame.quantise(speedMps());
        for (int i = 0; i < own + more.length; i++) {
            values[Channel.COUNT + i] = marksUnset && i < own && !technique.isSet(i)
                    ? Frame.UNSET
                    : Frame.quantise(i < own ? technique.channel(i) : more[i - own]);
        }
        return new Frame(values);
    }

    @Override
    public Vector3dc groundPoint() {
        return body.groundPoint();
    }

    @Override
    public double gazeYaw() {
        return body.gazeYaw();
    }

    @Override
    public Pose rig() {
        return new Pose(body.origin(origin), body.orientation());
    }

    @Override
    public MutablePose rig(MutablePose dest) {
        return dest.set(body.origin(origin), body.orientation());
    }

    @Override
    public Pose inWorld(InputFrame input, Device device) {
        return inWorld(input, device, new MutablePose()).toPose();
    }

    @Override
    public MutablePose inWorld(InputFrame input, Device device, MutablePose dest) {
        input.position(device, dest.position()).mul(scale());
        input.orientation(device, dest.orientation());
        return dest.carryBy(rig(rig));
    }

    @Override
    public boolean isGrounded() {
        return body.constraint().isGrounded();
    }

    @Override
    public double speedMps() {
        Vector3dc now = body.groundPoint();
        return Vector3d.length(now.x() - beforeTravel.x, 0, now.z() - beforeTravel.z) / Ticks.SECONDS_EACH;
    }

    @Override
    public double scale() {
        return body.scale();
    }

    @Override
    public Descriptor technique() {
        return descriptor;
    }

    @Override
    public double headingYaw() {
        return technique.headingYaw(body);
    }

    @Override
    public double channel(int index) {
        return technique.channel(index);
    }

    @Override
    public double aperture() {
        return vignette.aperture();
    }

    @Override
    public double floorM() {
        return body.underHead().y();
    }

    @Override
    public boolean isClimbing() {
        return climb.isClimbing();
    }

    @Override
    public Optional<TeleportView> teleport() {
        return teleport;
    }

    private void update(LocomotionProvider provider, InputFrame input) {
        if (provider.equals(technique) && climb.isClimbing()) {
            technique.halt();
            mediator.tryEnd(technique);
        } else {
            provider.update(input, body, mediator);
        }
    }
}
